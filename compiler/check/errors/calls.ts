/** Messages for invalid calls. */
import { getSourceText } from '../../syntax/diagnostic.ts';
import { isName } from '../../syntax/words.ts';
import type { Call } from '../core.ts';
import { showType } from '../types/show.ts';
import { uncurryType } from '../types/view.ts';
import { getCommandListHint } from './hints.ts';
import { describeCallee, formatCount, describeType } from './message-format.ts';
import type { ErrorMessage, ErrorFormatters } from './type-error.ts';

export const CALL_FORMATTERS: ErrorFormatters<
  | 'not-callable'
  | 'extra-argument'
  | 'not-fully-applied'
  | 'builtin-arity'
  | 'spread-applied'
  | 'zero-status'
  | 'failure-message'
  | 'malformed-alias'
> = {
  'not-callable': ({ type, call }) => {
    const forced = call.args.length === 0;
    return {
      code: forced ? 'T0010' : 'T0011',
      message: `cannot ${forced ? 'force' : 'call'} ${describeType(type)}: expected a ${forced ? 'block' : 'function'}`,
      label: `this is ${describeType(type)}`,
      ...explainNotCallable(call),
    };
  },

  'extra-argument': ({ call, parameterCount }) => ({
    code: 'T0011',
    message: `${describeCallee(call)} takes ${formatCount(parameterCount, 'argument')}, but is given ${call.args.length}`,
    label: 'unexpected argument',
    related: call.callee.kind === 'variable' ? [{ span: call.callee.binder.span, text: 'defined here' }] : [],
    note: 'an extra argument is applied to the result, which is not a function here',
    hint: 'quote text that contains spaces, and put an inner call in `!{…}`',
  }),

  'not-fully-applied': ({ type, subject }) => ({
    code: 'T0011',
    message: `${subject} must be fully applied, but this still expects ${formatArgumentCount(uncurryType(type)[0].length)}`,
    label: `its type is ${showType(type)}`,
    note: subject.includes('pipeline') ? 'a pipe carries bytes, and never supplies an argument' : undefined,
    hint: 'apply it to all its arguments',
  }),

  'builtin-arity': ({ builtin, builtin: { name, parameters, effect }, argumentCount }) =>
    // A decoder is a builtin that has no parameters and waits for input.
    parameters.length === 0 && effect === 'suspends'
      ? {
          code: 'T0054',
          message: `\`${name}\` takes no argument: a decoder reads its standard input`,
          hint: `read a file with \`${name} < $path\`, or a string with \`${name} << $text\``,
        }
      : {
          code: 'T0050',
          message: `\`${name}\` takes ${formatCount(parameters.length, 'argument')}, but is given ${argumentCount}`,
          note: `it is called as \`${[name, ...parameters].join(' ')}\``,
          hint:
            builtin.commandForm === 'list'
              ? getCommandListHint(builtin)
              : argumentCount > parameters.length
                ? 'quote text that contains spaces, and put an inner call in `!{…}`'
                : `pass every argument, since a pipe supplies none; \`$${name}\` can be partially applied`,
        },

  'spread-applied': ({ call }) => ({
    code: 'T0056',
    message: `cannot spread into the arguments of ${describeCallee(call)}`,
    note: 'only an external command, a handler and `echo` take an argument list; a function has a fixed arity',
    hint: 'pass the list itself, or destructure it first: `let [a, b] = $xs`',
  }),

  'zero-status': () => ({
    code: 'T0051',
    message: '`fail` cannot have status 0, which means success',
    hint: 'use a nonzero status, or `return` for a successful result',
  }),

  'failure-message': ({ type }) => ({
    code: 'T0055',
    message: `the message of \`fail\` must be a String or Bytes, but is ${describeType(type)}`,
    hint: 'convert it with `str`',
  }),

  'malformed-alias': ({ operation }) => ({
    note: 'the command name must be known at compile time; a spread or a redirect is not allowed either',
    ...(operation === 'install'
      ? {
          code: 'T0052',
          message: '`alias` takes exactly a literal name and a block literal',
          hint: 'write `alias NAME { |args| … }`',
        }
      : { code: 'T0053', message: '`unalias` takes exactly a literal name', hint: 'write `unalias NAME`' }),
  }),
};

function explainNotCallable({
  callee,
  args: [first],
  bare,
  redirects,
}: Call): Pick<ErrorMessage, 'note' | 'hint'> {
  const text = getSourceText(callee.span);
  const operator = first ? getSourceText(first.span) : '';
  if (/^[-+]?=$/.test(operator)) {
    const rebinding =
      callee.kind === 'index' ? 'let r = [...$r, key: value]' : `let ${text.replace('$', '')} = …`;
    return { note: 'bindings and values are immutable', hint: `create a new binding with \`${rebinding}\`` };
  }
  if (/^(?:[-+*/%]|[=!<>]=)$/.test(operator))
    return { hint: 'operators belong inside `$[…]`, as in `$[$a + 1]`' };
  if (bare) {
    return {
      note: `a bare name runs the binding \`${text}\`, which shadows any program of that name`,
      hint: `read the value as \`$${text}\`, or run the program as \`^${text}\``,
    };
  }
  if (text === 'true' || text === 'false') return { hint: `the program of this name is \`^${text}\`` };
  if (isName(text)) {
    return {
      note: 'a bare word is a String here',
      hint: `read a binding as \`$${text}\`, and run a command as \`!{${text} …}\``,
    };
  }
  if (!first && redirects.length > 0)
    return {
      hint: 'a value writes nothing: write text with `to-line $text > file`, or run a computed program with `run-command [$program]`',
    };
  return {
    hint: first
      ? 'a value in head position is applied, never run as a program: run a computed name with `run-command [$name, …]`'
      : '`!` runs a block: read data without it, and negate a Bool with `$[not …]`',
  };
}

export function formatArgumentCount(count: number): string {
  return count === 1 ? 'an argument' : `${count} arguments`;
}
