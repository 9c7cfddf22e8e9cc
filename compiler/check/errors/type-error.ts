/**
 * The errors and warnings of inference, as data. The other files in this directory format them after all
 * types are solved.
 */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import type { Diagnostic, Span } from '../../syntax/diagnostic.ts';
import type { BinaryOperator, Binder, Call, Chain, Computation, Value } from '../core.ts';
import type { TextOperand } from '../gate/text-operands.ts';
import type { Comparison } from '../infer/comparisons.ts';
import type { ComputationType, LabeledType, Term, Type } from '../types/type.ts';
import type { UnificationError } from '../types/unify.ts';
import type { AnnotationErrorData, AnnotationReason } from './annotations.ts';
import type { JavaScriptErrorData } from './imports.ts';

export type JoinForm = 'if' | 'case' | '?' | 'try';

/** The origin of a unification constraint. */
export type Reason =
  | AnnotationReason
  | { readonly kind: 'argument'; readonly call: Call; readonly index: number }
  | { readonly kind: 'operand'; readonly operator: BinaryOperator; readonly other: Span }
  | { readonly kind: 'logic'; readonly operator: string }
  | { readonly kind: 'element'; readonly of: 'list' | 'map'; readonly first: Span }
  | { readonly kind: 'arms'; readonly form: JoinForm; readonly first: Span }
  | { readonly kind: 'payload'; readonly tag: string; readonly scrutinee: Span }
  | { readonly kind: 'option'; readonly form: string; readonly key: string }
  | { readonly kind: 'scope-body'; readonly form: string }
  | { readonly kind: 'recursion'; readonly binder: Binder }
  | { readonly kind: SimpleReason };

export type SimpleReason =
  | 'condition'
  | 'list-spread'
  | 'map-spread'
  | 'map-key'
  | 'list-index'
  | 'list-pattern'
  | 'map-pattern'
  | 'update'
  | 'load-path'
  | 'try-handler'
  | 'joined'
  | 'handler-result';

interface ErrorData extends AnnotationErrorData, JavaScriptErrorData {
  mismatch: { found: Term; expected: Term; cause: UnificationError; reason: Reason };
  'too-large': { name: string };
  'too-many-fields': object;

  'not-callable': { type: Type; call: Call };
  'extra-argument': { call: Call; parameterCount: number };
  'not-fully-applied': { type: ComputationType; subject: string };
  'builtin-arity': { builtin: Builtin; argumentCount: number };
  'spread-applied': { call: Call };
  'zero-status': object;
  'failure-message': { type: Type };
  'malformed-alias': { operation: NonNullable<Builtin['handlerOperation']> };

  'mixed-arms': { form: JoinForm; type: Type; byteRoutedArm: Span | undefined };
  'handler-route': { name: string; isByteRouted: boolean; previous: Span | undefined };
  'not-variant': { type: Type };
  'unmatched-tags': { tags: readonly string[]; matched: readonly string[]; lastArm: Span };
  'impossible-tag': { tag: string; type: LabeledType };

  'no-field': { label: string; type: LabeledType };
  'indexed-block': { target: Value };
  'no-fields': { label: string; type: Type };
  'not-indexable': { type: Type };

  'invalid-argument': InvalidArgument;
  'hidden-shape': InvalidArgument & { external: Span };
  'interceptable-argument': InvalidArgument;
  'option-argument': { command: string };
  'unit-as-text': { usage: TextOperand['usage'] };
  wildcard: { command: string };
  'shell-builtin': { name: string; hint: string; mayBeHandled: boolean };

  incomparable: { operands: Comparison['operands'] };
  'incomparable-argument': { type: Type; other: Type; comparison: Span };
  'non-numeric': { type: Type };
  'non-text': { type: Type; usage: TextOperand['usage'] };

  'value-statement': { typeKind: Type['kind']; arity: number };
  'forced-path': object;
  'discarded-result': { call: Call };
  'discarded-block': { call: Call };
  'discarded-function': { call: Call; type: ComputationType };
  'ignored-bool': { failureObserver: string | undefined };
  'predicate-chain': { chain: Chain; isFallbackBool: boolean };
  'discarded-handle': object;
  'unread-handle': { name: string };
  'early-return': object;
  'let-as-assignment': { outer: Binder };
  'uncollected-output': { call: Call; last: Computation | undefined; origin: Span };

  'unforced-stage': { arity: number };
  'value-reader': object;
  'value-writer': { stage: Computation; typeKind: Type['kind'] };
  'redirected-value': { call: Call };
  'redirected-stage': { writer: Span };
  'redirected-writer': { reader: Span };
  'repeated-redirect': { fd: number; later: Span };
  'attempted-write': { call: Call };
}

interface InvalidArgument {
  command: string;
  type: Type;
  hint: string;
}

export type CheckErrorKind = keyof ErrorData;

export type CheckError<Kind extends CheckErrorKind = CheckErrorKind> = {
  [Each in Kind]: Readonly<{ kind: Each; span: Span } & ErrorData[Each]>;
}[Kind];

/** A diagnostic without its span and severity, which are derived from the error and its code. */
export type ErrorMessage = Omit<Diagnostic, 'span' | 'severity'>;

export type ErrorFormatters<Kind extends CheckErrorKind> = {
  readonly [Each in Kind]: (error: CheckError<Each>) => ErrorMessage;
};
