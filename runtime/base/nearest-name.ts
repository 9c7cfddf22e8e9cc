/** A longer name is unlikely to be a typo, and is slow to compare. */
const MAX_NAME_LENGTH = 64;

/** Returns the candidate with the smallest edit distance to `name`, if that is small enough for a typo. */
export function findNearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const normalizedName = normalizeName(name);
  let nearest: string | undefined;
  let maxDistance = name.length < 3 ? 0 : Math.ceil(name.length / 4);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > maxDistance) continue;
    const distance = computeEditDistance(normalizedName, normalizeName(candidate));
    if (distance > maxDistance) continue;
    nearest = candidate;
    maxDistance = distance - 1;
  }
  return nearest;
}

function normalizeName(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

/** Optimal string alignment distance: insertions, deletions, substitutions and adjacent transpositions. */
function computeEditDistance(a: string, b: string): number {
  let twoRowsAbove: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const substitution = previous[column - 1]! + Number(a[row - 1] !== b[column - 1]);
      const swapped = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const swap = swapped ? twoRowsAbove[column - 2]! + 1 : Infinity;
      current.push(Math.min(previous[column]! + 1, current[column - 1]! + 1, substitution, swap));
    }
    [twoRowsAbove, previous] = [previous, current];
  }
  return previous[b.length]!;
}
