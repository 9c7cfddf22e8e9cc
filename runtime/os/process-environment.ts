import { decodeWithEscapes, readRawStrings, REPLACEMENT_CHARACTER } from './raw-strings.ts';

/** A copy of the process's variables, with no prototype. Bytes that are not UTF-8 are escaped. */
export function readProcessEnvironment(): Record<string, string> {
  const variables: Record<string, string> = Object.create(null);
  const unreadableNames = new Set<string>();
  // Node lists a name that is not UTF-8 or is an integer, but has no value for it.
  for (const name of Object.getOwnPropertyNames(process.env)) {
    const value = process.env[name];
    if (value !== undefined) variables[name] = value;
    if (value === undefined || value.includes(REPLACEMENT_CHARACTER)) unreadableNames.add(name);
  }
  if (unreadableNames.size === 0) return variables;
  for (const entry of readRawStrings('environ')) {
    const separatorIndex = entry.indexOf('=');
    const [name, value] = [entry.subarray(0, separatorIndex), entry.subarray(separatorIndex + 1)];
    if (separatorIndex < 1 || !unreadableNames.has(name.toString())) continue;
    // A host may have assigned the variable since the process started.
    const currentValue = variables[name.toString()];
    if (currentValue === undefined || currentValue === value.toString()) {
      variables[decodeWithEscapes(name)] = decodeWithEscapes(value);
    }
  }
  return variables;
}

/** The environment of the runtime's own helper processes. It prefers the system's programs to a test's mocks. */
export function createHelperEnvironment(): Record<string, string> {
  return { PATH: `/usr/bin:/bin:${process.env.PATH ?? '/sbin'}` };
}
