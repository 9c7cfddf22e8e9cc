export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/** The reason phrase is the standard one, since the server's may contain control characters. */
export function formatStatus(status: number): string {
  const phrase = process.getBuiltinModule('node:http').STATUS_CODES[status];
  return phrase ? `status ${status} ${phrase}` : `status ${status}`;
}
