import { getPosition } from '../../runtime/base/site.ts';
import type { TypeCheckResult } from '../check/index.ts';
import type { Unit } from '../emit/compile.ts';

/** The external commands that a program may run. */
export interface ExternalCommands {
  readonly commands: readonly string[];
  /** The subset that may be absent: commands that its own handlers may intercept, and a grant's sandbox. */
  readonly optional: readonly string[];
  /** False if it may run other commands: it loads ral files at run time, or computes a program's name. */
  readonly complete: boolean;
  /** The source locations of those loads, as `file:line:column`. */
  readonly unknownLoads: readonly string[];
  /** The source locations of the calls whose program is computed. Absent if there is none. */
  readonly computedCommands?: readonly string[];
}

const SANDBOX_COMMAND = 'bwrap';

export function collectCommands(script: TypeCheckResult, units: readonly Unit[]): ExternalCommands {
  const commandNames = new Set(units.flatMap(({ commands }) => commands));
  const optional = script.getHandledCommands().filter((name) => commandNames.has(name));
  const unknownLoads = listLocations(units, 'unknownLoads');
  const computedCommands = listLocations(units, 'computedCommands');
  const isConfined = units.some(
    ({ features, runtimeNames }) => features.has('grants') || runtimeNames.has('withProfiles'),
  );
  if (isConfined && commandNames.size + computedCommands.length > 0 && !commandNames.has(SANDBOX_COMMAND))
    optional.push(SANDBOX_COMMAND);
  return {
    commands: [...new Set([...commandNames, ...optional])].sort(),
    optional: optional.sort(),
    complete: unknownLoads.length + computedCommands.length === 0,
    unknownLoads,
    ...(computedCommands.length > 0 && { computedCommands }),
  };
}

function listLocations(units: readonly Unit[], field: 'unknownLoads' | 'computedCommands'): string[] {
  const locations = units.flatMap((unit) =>
    unit[field].map(({ file, start }) => {
      const { line, column } = getPosition(file, start);
      return `${unit.sources.get(file)}:${line}:${column}`;
    }),
  );
  return [...new Set(locations)];
}
