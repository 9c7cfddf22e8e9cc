/** The message text for each `Reason` of a unification. */
import type { Label } from '../../../runtime/base/report.ts';
import type { Call } from '../core.ts';
import { explainAnnotation } from './annotations.ts';
import { describeCallee } from './message-format.ts';
import type { SimpleReason, Reason } from './type-error.ts';

export interface Explanation {
  /** The first part of the message. */
  readonly headline: string;
  readonly note?: string | undefined;
  /** The default hint, used if `getMismatchHint` returns none. */
  readonly hint?: string;
  readonly related?: Label | undefined;
}

const SIMPLE_EXPLANATIONS: Record<SimpleReason, Explanation> = {
  condition: {
    headline: 'this condition is not a Bool',
    note: '`if` tests a Bool: no text, number or exit status counts as true or false',
    hint: 'compare it, as in `$[$n > 0]`, or test a command with `!{succeeds { … }}`',
  },
  'list-spread': {
    headline: 'only a list can be spread here',
    hint: 'remove the `...` to pass one value, or split text into a list with `words` or `lines`',
  },
  'map-spread': {
    headline: 'only a record or a map can be spread here',
    note: 'with a computed key the literal is a map, and all its values share one type',
    hint: 'give the value a key, as in `[name: $value]`',
  },
  'map-key': {
    headline: 'a map key must be a String',
    hint: "quote it, as in `$m['1']`, or convert it with `str`",
  },
  'list-index': {
    headline: 'a list index must be an Int',
    hint: 'use a zero-based index, as in `$xs[0]`, and read a field from the element: `$xs[0][name]`',
  },
  'list-pattern': {
    headline: 'this list pattern requires a list',
    hint: 'split text with `words` or `lines` first, or destructure a record by field name: `[host: h]`',
  },
  'map-pattern': {
    headline: 'the value does not match this pattern',
    note: 'a pattern needs every field that it names without a default',
    hint: 'give an optional field a default, as in `[retries: count = 3]`',
  },
  update: {
    headline: 'this record does not have the type required where it is used',
    note: 'a spread replaces a field only if the record is known to have it, and otherwise adds one',
    hint: 'give the initial record all its fields, or read the field before replacing it',
  },
  'load-path': { headline: "a file's path must be a String", hint: 'quote the path' },
  'try-handler': {
    headline: 'the handler of `try` must take the error record',
    note: 'the record has the fields cmd, status, message, line and col',
    hint: 'write the handler as `{ |error| … }`, or `{ |_| … }` to ignore the error',
  },
  joined: {
    headline: 'the result of these arms does not have the type required where it is used',
    hint: 'make the arms and the code that uses them agree on one type',
  },
  'handler-result': {
    headline: 'this handler overrides a command whose payload is its output, so it must return Unit',
    hint: 'write the value with `echo` instead of returning it',
  },
};

/** `expected` is the expected type, formatted as a noun phrase. */
export function explainReason(reason: Reason, expected: string): Explanation {
  switch (reason.kind) {
    case 'annotation':
      return explainAnnotation(reason);
    case 'argument':
      return explainArgument(reason.call, reason.index);
    case 'operand':
      return {
        headline: `the operands of \`${reason.operator}\` have different types`,
        note: 'an operator never converts its operands',
        hint: 'convert one of them with `int`, `float` or `str`',
        related: { span: reason.other, text: `this is ${expected}` },
      };
    case 'logic':
      return {
        headline: `\`${reason.operator}\` needs a Bool`,
        hint: 'compare the value, as in `$n > 0`, or test a command with `!{succeeds { … }}`',
      };
    case 'element':
      return {
        headline: `the ${reason.of === 'list' ? 'elements of this list' : 'values of this map'} have different types`,
        note: `a ${reason.of} contains values of one type, which the first value determines`,
        hint: 'use a record for values of different types, or tag each one, as in [`name a, `count 1]',
        related: { span: reason.first, text: `the first is ${expected}` },
      };
    case 'arms':
      return {
        headline: `the arms of this \`${reason.form}\` have different types`,
        note: 'any one arm may run, so all must have the same type',
        hint: 'return one type from every arm; end an arm with `return unit` to discard its result',
        related: { span: reason.first, text: `this arm returns ${expected}` },
      };
    case 'payload':
      return {
        headline: `this arm expects a different type for the payload of \`${reason.tag}`,
        note: 'a tag written without a payload carries Unit',
        hint: 'use the payload at its actual type, or construct the variant with a different payload',
        related: { span: reason.scrutinee, text: 'the payload comes from here' },
      };
    case 'option':
      return {
        headline: `the \`${reason.key}\` option of \`${reason.form}\` has the wrong type`,
        hint: reason.key === 'env' ? 'pass a map of strings, numbers and Booleans' : `pass ${expected}`,
      };
    case 'scope-body':
      return {
        headline: `\`${reason.form}\` needs a block here`,
        hint: 'put the commands in braces: `{ … }`',
      };
    case 'recursion':
      return {
        headline: `the type of \`${reason.binder.name}\` does not match the type required by its recursive calls`,
        note: 'a function has one type throughout its own body, and a `let` there does not capture its output',
        hint: 'check the arguments of each recursive call, and how its result is used',
      };
    default:
      return SIMPLE_EXPLANATIONS[reason.kind];
  }
}

function explainArgument(call: Call, index: number): Explanation {
  const { callee } = call;
  const headline = `argument ${index + 1} of ${describeCallee(call)} has the wrong type`;
  if (callee.kind === 'builtin') {
    const { name, parameters } = callee.builtin;
    const orderHint = parameters.length > 1 ? 'check the order of the arguments; ' : '';
    return {
      headline,
      note: `it is called as \`${[name, ...parameters].join(' ')}\``,
      hint: `${orderHint}\`ralc explain ${name}\` describes its parameters`,
    };
  }
  return {
    headline,
    note: "a parameter's type is inferred from how the function uses it",
    hint: 'pass a value of the expected type, or change how the function uses it',
    related: callee.kind === 'variable' ? { span: callee.binder.span, text: 'defined here' } : undefined,
  };
}
