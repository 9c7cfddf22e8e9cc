import type { Builtin, BuiltinRole, Description, Topic } from './builtin.ts';
import { COLORS } from './colors/declarations.ts';
import { COMMANDS } from './commands/declarations.ts';
import { COMPARISON } from './comparison/declarations.ts';
import { CONTROL } from './control/declarations.ts';
import { DECODERS } from './codecs/decoder-declarations.ts';
import { ENCODERS } from './codecs/encoder-declarations.ts';
import { FILES } from './files/declarations.ts';
import { FORMATS } from './formats/declarations.ts';
import { INPUT } from './input/declarations.ts';
import { ITERATION } from './iteration/declarations.ts';
import { LISTS } from './lists/declarations.ts';
import { MAPS } from './maps/declarations.ts';
import { NETWORK } from './network/declarations.ts';
import { NUMBERS } from './numbers/declarations.ts';
import { REGEX } from './regex/declarations.ts';
import { SESSION } from './session/declarations.ts';
import { STREAMS } from './streams/declarations.ts';
import { STRINGS } from './strings/declarations.ts';
import { TERMINAL } from './terminal/declarations.ts';
import { TIME } from './time/declarations.ts';
import { WORKERS } from './workers/declarations.ts';

/** In the order of `docs/library.md`. */
export const TOPICS: readonly Topic[] = [
  COMPARISON,
  LISTS,
  ITERATION,
  MAPS,
  STRINGS,
  REGEX,
  NUMBERS,
  COLORS,
  TIME,
  FILES,
  INPUT,
  DECODERS,
  ENCODERS,
  FORMATS,
  STREAMS,
  CONTROL,
  COMMANDS,
  NETWORK,
  TERMINAL,
  SESSION,
  WORKERS,
];

export const BUILTINS: ReadonlyMap<string, Builtin> = /* @__PURE__ */ indexByName(TOPICS);

/** `echo` is a base handler: it takes any number of arguments, and is not a value. */
export const ECHO: Description = {
  name: 'echo',
  parameters: ['args…'],
  type: 'bytes',
  summary: 'Writes the text of its arguments, with spaces between them and a newline after.',
  details: 'It has no options. It is a handler, so `within` can replace it and `$echo` is an error.',
};

export function getBuiltinByRole(role: BuiltinRole): Builtin {
  return [...BUILTINS.values()].find((builtin) => builtin.role === role)!;
}

function indexByName(topics: readonly Topic[]): Map<string, Builtin> {
  return new Map(topics.flatMap(({ builtins }) => builtins).map((builtin) => [builtin.name, builtin]));
}
