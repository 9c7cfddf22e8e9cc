// Generated from compiler/shapes/table.ts by `npm run generate`. Do not edit.
import type { Site } from '../base/site.ts';
import type { Value } from '../values/value.ts';
import { Failure } from '../base/failure.ts';
import { formatValue } from '../values/format.ts';
import { getKind } from '../values/value.ts';
export function guardArgv(command: string, args: readonly Value[], at: Site): string[] {
  const argv = args.map((value) => (typeof value === 'string' ? value : formatArgument(command, value, at)));
  const nulIndex = argv.findIndex((argument) => argument.includes('\0'));
  if (nulIndex < 0) return argv;
  const found = `a NUL byte in argument ${nulIndex + 1}`;
  throw createArgumentError(
    command,
    found,
    'an argument ends at its first NUL: send such text on standard input',
    at,
  );
}

function formatArgument(command: string, value: Value, at: Site): string {
  const found = getKind(value);
  switch (found) {
    case 'Bool':
    case 'Int':
    case 'Float':
    case 'String':
    case 'Variant':
      return formatValue(value);
    case 'Unit':
      throw createArgumentError(
        command,
        found,
        'Unit (`null` in JSON) is a missing value: test for it with `equal $value unit`, or write `!{str $value}` if an empty string is intended',
        at,
      );
    case 'List':
      throw createArgumentError(
        command,
        found,
        'a list cannot be one argument: spread it, as in `' + command + ' ...$xs`',
        at,
      );
    case 'Map':
      throw createArgumentError(
        command,
        found,
        'pass one field, as in `' +
          command +
          ' $m[name]`, or encode the whole map, as in `' +
          command +
          ' !{to-json $m}`',
        at,
      );
    case 'Block':
    case 'Lambda':
    case 'Native':
      throw createArgumentError(
        command,
        found,
        'a block is unevaluated code: run it and pass its result, as in `' + command + ' !{!$b}`',
        at,
      );
    case 'Handle':
      throw createArgumentError(
        command,
        found,
        'a handle refers to a background task: `let r = await $h`, then pass `$r[value]`',
        at,
      );
    case 'Bytes':
      throw createArgumentError(
        command,
        found,
        'send bytes on standard input, as in `to-bytes $b | ' +
          command +
          '`, or decode them with `bytes-to-string`',
        at,
      );
  }
}

function createArgumentError(command: string, found: string, hint: string, at: Site): Failure {
  return new Failure('cannot pass ' + found + " to external command '" + command + "'", at, {
    hint,
  });
}
