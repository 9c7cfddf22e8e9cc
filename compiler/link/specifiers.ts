/**
 * The specifiers that a compiled program imports. A `ralc:` module is virtual, and generated for each program.
 */
export const RUNTIME = 'ralc/runtime';
export const LOADER = 'ralc/loader';
export const ENTRY = 'ralc:entry';
export const ADDON = 'ralc:addon';

export function getProfileSpecifier(index: number): string {
  return `ralc:profile-${index}`;
}
