import { Callable, type Code } from '../../core/calls/callable.ts';
import { getKind } from '../../values/value.ts';
import type { Handler } from '../../core/handler-frame.ts';
import type { OptionReader } from '../options.ts';

export function createNamedHandler(option: OptionReader): Handler {
  const code = expectLambdaCode(option, ['args']);
  return (cx, _name, args) => code(cx, args);
}

export function createCatchAllHandler(option: OptionReader): Handler {
  const code = expectLambdaCode(option, ['name', 'args']);
  return (cx, name, args) => code(cx, name, args);
}

function expectLambdaCode(option: OptionReader, parameters: readonly string[]): Code {
  const { value } = option;
  const isLambda = value instanceof Callable && value.kind === 'Lambda';
  if (isLambda && value.arity === parameters.length) return value.code;
  const expected = `a ${parameters.length === 1 ? 'unary' : 'binary'} lambda`;
  throw option.createFailure(
    `expected ${expected}, got ${isLambda ? value.describe() : getKind(value)}`,
    `write { |${parameters.join(' ')}| … }, where \`args\` is the list of the command's arguments`,
  );
}
