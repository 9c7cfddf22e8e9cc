/** Decides where values are validated at run time, and which builtins receive an annotation. */
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { findAnnotationProblem } from '../../../runtime/features/validation/text-forms.ts';
import { listTypes, unwrapType, listFields, type TypeNode } from '../../syntax/type-ast.ts';
import type { Call, Computation } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import type { Validation } from '../inference-results.ts';
import * as types from '../types/type.ts';
import { uncurryType } from '../types/view.ts';
import { createDescriptor } from './descriptor.ts';
import { listResultsWithFallbacks } from './results.ts';

const CONVERTED_TYPES: readonly string[] = ['Int', 'Float', 'Bool'];

/** Whether `type` has a literal union or a default outside its function types, which only validation enforces. */
export function hasRefinement(type: TypeNode): boolean {
  return listTypes(type, (node) => node.kind !== 'thunk').some(
    (node) =>
      node.kind === 'union' || (node.kind === 'record' && node.fields.some(({ fallback }) => fallback)),
  );
}

/** Whether a value of `type` is validated in constant time. */
export function hasFixedSize(type: TypeNode): boolean {
  return !listTypes(type, (node) => node.kind !== 'thunk').some(
    (node) => node.kind === 'recursive' || (node.kind === 'applied' && node.name !== 'Option'),
  );
}

/** Passes `validation` to each of `results` that calls a decoder. It must precede the inference of `results`. */
export function annotateDecoders(
  inference: Inference,
  results: readonly Computation[],
  validation: Validation,
): void {
  if (unwrapType(validation.type).kind === 'variable') return;
  for (const result of results) {
    if (result.kind === 'chain' || result.kind === 'try')
      checkDecodersWithFallback(inference, result, validation);
    if (result.kind !== 'call' || result.callee.kind !== 'builtin') continue;
    const { builtin } = result.callee;
    if (!builtin.withAnnotation || result.args.length !== builtin.parameters.length) continue;
    inference.annotated.decoderCalls.add(result);
    inference.annotated.validations.set(result, { ...validation, decoder: builtin });
    checkTextForm(inference, builtin, validation);
  }
}

/** Reports a decoder of text inside `node`, a `try` or `?`, since its Strings could never match the annotation. */
function checkDecodersWithFallback(inference: Inference, node: Computation, { type }: Validation): void {
  const needsConversion = listTypes(type).some(
    (part) => part.kind === 'named' && CONVERTED_TYPES.includes(part.name),
  );
  for (const result of needsConversion ? listResultsWithFallbacks(node) : []) {
    if (result.kind !== 'call' || result.callee.kind !== 'builtin') continue;
    const { name, textForm, requiresAnnotation } = result.callee.builtin;
    if (!textForm || requiresAnnotation) continue;
    inference.report({
      kind: 'unsupported-annotation',
      span: result.span,
      message: `inside \`try\` or \`?\`, \`${name}\` does not convert its text to the annotated types`,
      hint: 'test for the file with `if !{is-file …} { … } else { … }`, or put the annotated `let` inside the `try`',
    });
  }
}

function checkTextForm(inference: Inference, builtin: Builtin, validation: Validation): void {
  const problem =
    builtin.textForm &&
    findAnnotationProblem(
      builtin.textForm,
      createDescriptor(validation, () => true),
    );
  if (!problem) return;
  const field = listFields(validation.type).find(({ key }) => key === problem.fieldName);
  const { message, hint } = problem;
  inference.report({ kind: 'unsupported-annotation', span: (field ?? validation.type).span, message, hint });
}

/** Validates each of `results` that no decoder validates. */
export function validateResults(
  inference: Inference,
  results: readonly Computation[],
  validation: Validation,
): void {
  if (unwrapType(validation.type).kind === 'variable') return;
  const { validations } = inference.annotated;
  for (const result of results) if (!validations.has(result)) validations.set(result, validation);
}

/** Returns the type of the builtin in `call`, given its `declaredType`. A decoder of text returns what its annotation says. */
export function inferDecoder(
  inference: Inference,
  call: Call,
  builtin: Builtin,
  declaredType: types.Type,
): types.Type {
  if (!inference.annotated.decoderCalls.has(call)) {
    if (builtin.requiresAnnotation)
      inference.report({ kind: 'missing-annotation', span: call.callee.span, builtin });
    return declaredType;
  }
  if (!builtin.textForm) return declaredType;
  const [parameters] = uncurryType((declaredType as types.Thunk).parts[0]);
  const result = types.createValueReturner(inference.createFreshVariable());
  return types.createThunkType(types.createFunctionType(parameters, result));
}
