import { findNearestName } from '../../base/nearest-name.ts';
import type { LibraryDescription } from './description.ts';

/** Throws if the library is certain never to call a handler of one of `names`. The real command would run. */
export function rejectUnreachableHandlers(
  names: readonly string[],
  { mockableNames, unmockableNames, isCommandListComplete }: LibraryDescription,
): void {
  for (const name of names) {
    if (mockableNames.includes(name)) continue;
    if (unmockableNames?.includes(name)) {
      throw new TypeError(
        `'${name}' cannot have a handler: the script calls the builtin of that name, and no command; to run a program, write ^${name} there`,
      );
    }
    if (isCommandListComplete) {
      throw new TypeError(
        `'${name}' cannot have a handler: the module runs no such command${suggestNames(name, mockableNames)}`,
      );
    }
  }
}

function suggestNames(name: string, mockableNames: readonly string[]): string {
  const nearestName = findNearestName(name, mockableNames);
  if (nearestName !== undefined) return `; did you mean '${nearestName}'?`;
  return mockableNames.length > 0 ? `; it can run ${mockableNames.join(', ')}` : '';
}
