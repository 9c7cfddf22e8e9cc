/** Whether this is Node itself. Bun and Deno have its modules, but cannot open a `net.Socket` on a descriptor. */
export function isNode(): boolean {
  return !process.versions.bun && !process.versions.deno;
}
