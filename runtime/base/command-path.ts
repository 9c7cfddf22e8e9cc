/** Whether the command `name` is a path, which skips handlers and the search of PATH. */
export function isCommandPath(name: string): boolean {
  return name.includes('/') || name.startsWith('~');
}
