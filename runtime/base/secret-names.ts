/** Whether a variable, field or option named `name` is assumed to contain a secret. */
export function isSecretName(name: string): boolean {
  return /token|secret|password|[_-]key$/i.test(name) || /[a-z]Key$/.test(name);
}
