/** Messages for results, handles and bindings that have no effect. */
import { containsSpan } from '../../../runtime/base/site.ts';
import { createReplacementFix, getSourceText, type Fix, type Span } from '../../syntax/diagnostic.ts';
import { uncurryType } from '../types/view.ts';
import { formatArgumentCount } from './calls.ts';
import { describeCallee } from './message-format.ts';
import type { CheckError, ErrorMessage, ErrorFormatters } from './type-error.ts';

const DISCARD_HINT = 'to discard it on purpose, write `let _ = …`';

export const LOST_RESULT_FORMATTERS: ErrorFormatters<
  | 'value-statement'
  | 'forced-path'
  | 'discarded-result'
  | 'discarded-block'
  | 'discarded-function'
  | 'ignored-bool'
  | 'predicate-chain'
  | 'discarded-handle'
  | 'unread-handle'
  | 'early-return'
  | 'let-as-assignment'
  | 'uncollected-output'
> = {
  'value-statement': (error) => ({
    code: 'T0130',
    message: 'this statement runs nothing: it is a value, and its result is discarded',
    ...explainValueStatement(error),
  }),

  'forced-path': ({ span }) => ({
    code: 'T0130',
    message: 'this block runs nothing: it is a value, so its result is this text',
    hint: 'run a computed program with `run-command [$program]`; for the text itself, remove `!{…}`',
    fix: createReplacementFix(span, `run-command [${getSourceText(span)}]`),
  }),

  'discarded-result': ({ call }) => ({
    code: 'T0130',
    message: `this does nothing: ${describeCallee(call)} only returns a new value, which is discarded`,
    note: 'values are immutable, and a statement does not print its result',
    hint: `bind it with \`let\`, or print it with \`echo\`; ${DISCARD_HINT}`,
  }),

  'discarded-block': ({ call }) => ({
    code: 'T0130',
    message: `${describeCallee(call)} returns a block, which is discarded and never runs`,
    hint: `bind it with \`let\` and call it; ${DISCARD_HINT}`,
  }),

  'discarded-function': ({ call, type }) => ({
    code: 'T0131',
    message: `this does nothing: ${describeCallee(call)} still expects ${formatArgumentCount(uncurryType(type)[0].length)}`,
    related: call.callee.kind === 'variable' ? [{ span: call.callee.binder.span, text: 'defined here' }] : [],
    note: 'a partial application only creates a function, and a statement discards its result',
    hint: 'pass the remaining arguments, or bind the function with `let`',
  }),

  'ignored-bool': ({ failureObserver }) => ({
    code: 'T0132',
    message: failureObserver
      ? `\`${failureObserver}\` ignores this Bool: it reacts only to a failure`
      : 'this Bool is ignored, so the script continues even if it is false',
    note: '`false` is a value, not a failure',
    hint: `test it with \`if !{…} { … }\`, or wait for it with \`wait-until\`; ${DISCARD_HINT}`,
  }),

  'predicate-chain': (error) => ({
    code: 'T0132',
    message: '`?` ignores this Bool: it runs the next arm only after a failure',
    note: '`false` is a value, not a failure',
    hint: 'write `if $[not !{…}] { … }`, or combine tests with `$[!{…} || !{…}]`',
    fix: getChainFix(error),
  }),

  'discarded-handle': () => ({
    code: 'T0133',
    message: 'the handle of this worker is discarded, so nothing can wait for it',
    note: 'a worker that is still running when the script ends is cancelled',
    hint: `write \`let job = …\` and later \`await $job\`, or use \`par\` for a list; ${DISCARD_HINT}`,
  }),

  'unread-handle': ({ name }) => ({
    code: 'W0106',
    message: `\`${name}\` is never read, so nothing waits for its worker`,
    note: 'a worker that is still running when the script ends is cancelled',
    hint: `write \`await $${name}\`; if it should run only as long as the script, bind it to \`_\``,
  }),

  'early-return': () => ({
    code: 'T0136',
    message: '`return` does not leave the block, so the code after it still runs',
    note: 'a block returns the result of its last statement, and a loop visits every item',
    hint: 'put the rest in an `else`, search a list with `first`, or stop with `fail` or `exit`; `attempt` ignores a failure',
  }),

  'let-as-assignment': ({ outer: { name, span } }) => ({
    code: 'T0137',
    message: `this \`${name}\` is local to its block, and the outer \`${name}\` is unchanged`,
    related: [{ span, text: 'bindings are immutable' }],
    hint: `return the new value and bind it outside: \`let ${name} = fold { |${name} item| … } …\`, or \`let ${name} = if … else …\``,
  }),

  'uncollected-output': ({ span, call, last, origin }) => ({
    code: 'T0139',
    message: `every result that ${describeCallee(call)} gets from this callback is Unit: its output is printed, not captured`,
    related: containsSpan(span, origin) ? [] : [{ span: origin, text: 'the callback ends in this command' }],
    hint: 'end the callback with `| from-line`, or use `for` if the results are not needed',
    fix: last && getCaptureFix(last.span, last.kind === 'chain'),
  }),
};

function getCaptureFix(span: Span, needsBlock: boolean): Fix {
  const text = getSourceText(span);
  return {
    title: 'Capture the output',
    span,
    replacement: `${needsBlock ? `!{ ${text} }` : text} | from-line`,
  };
}

function explainValueStatement({
  span,
  typeKind,
  arity,
}: CheckError<'value-statement'>): Pick<ErrorMessage, 'note' | 'hint' | 'fix'> {
  const text = getSourceText(span);
  if (typeKind === 'Thunk') {
    return arity > 0
      ? { hint: `call it with ${formatArgumentCount(arity)}` }
      : {
          hint: 'a block runs only when it is forced with `!`',
          fix: { title: 'Force the block', span, replacement: `!${text}` },
        };
  }
  if (typeKind !== 'String' && typeKind !== 'variable')
    return { hint: `bind it with \`let\`, or print it with \`echo\`; ${DISCARD_HINT}` };
  return {
    note: 'a value at the start of a statement is never run as a program',
    hint: 'run a computed program with `run-command [$program]` and a block with `!$block`, print text with `echo`, or mark a result with `return`',
    fix:
      typeKind === 'String' && !/\s/.test(text)
        ? createReplacementFix(span, `run-command [${text}]`)
        : undefined,
  };
}

function getChainFix({ span, chain, isFallbackBool }: CheckError<'predicate-chain'>): Fix | undefined {
  if (chain.arms.length !== 2 || isFallbackBool) return undefined;
  const replacement = `if $[not !{${getSourceText(span)}}] { ${getSourceText(chain.arms[1]!.span)} }`;
  return { title: 'Test the Bool with `if`', span: chain.span, replacement };
}
