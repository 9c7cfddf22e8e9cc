import type { Description } from '../../../runtime/builtins/builtin.ts';
import type { Ambient } from '../core.ts';

const AMBIENTS: Readonly<Record<Ambient['name'], readonly [type: string, summary: string]>> = {
  ENV: ['Map String', 'The environment variables, including those that a `within` sets.'],
  ARGS: ['[String]', "The script's arguments."],
  STATUS: ['Int', 'The status that was last recorded.'],
  CWD: ['String', 'The absolute path of the working directory.'],
  USER: ['String', "The user's name, from the environment."],
  NPROC: ['Int', 'The number of available processors.'],
  SCRIPT: ['String', 'The path of the file that contains this reference.'],
};

/** The names that every program can read without binding them. */
export const AMBIENT_DESCRIPTIONS: ReadonlyMap<string, Description> = new Map(
  Object.entries(AMBIENTS).map(([name, [type, summary]]) => [name, { name, parameters: [], type, summary }]),
);
