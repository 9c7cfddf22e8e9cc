/** Finds the String literals that are outside a literal union. */
import type { Call, Binary, Value } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { findFieldType } from '../types/rows.ts';
import { resolveTerm, type Type } from '../types/type.ts';
import { findDeclaredType, findMemberType, getDeclaredParameters } from './declared-types.ts';
import { listReturnedValues } from './results.ts';

/** Reports each literal in `value` that the corresponding part of `declared` excludes. */
export function checkLiterals(inference: Inference, value: Value, declared: Type | undefined): void {
  if (!declared) return;
  const type = resolveTerm(declared);
  const checkPart = (part: Value, partType: Type | undefined): void =>
    checkLiterals(inference, part, partType);
  switch (value.kind) {
    case 'literal':
      if (
        type.kind === 'String' &&
        typeof value.value === 'string' &&
        type.members?.includes(value.value) === false
      )
        inference.report({
          kind: 'excluded-literal',
          span: value.span,
          text: value.value,
          members: type.members,
        });
      return;
    case 'result':
      for (const returned of listReturnedValues(value.computation)) checkPart(returned, type);
      return;
    case 'variant':
      if (value.payload && type.kind === 'Variant')
        checkPart(value.payload, findFieldType(type.parts[0], value.tag));
      return;
    case 'list':
      for (const item of value.items) if (item.kind !== 'spread') checkPart(item, findMemberType(type));
      return;
    case 'map':
      for (const entry of value.entries) {
        if (entry.kind === 'entry')
          checkPart(entry.value, findMemberType(type, typeof entry.key === 'string' ? entry.key : undefined));
      }
  }
}

/** `value` is compared with a value of the type `declared`, or is the list in which `elem` searches for one. */
function checkCandidates(inference: Inference, value: Value, declared: Type | undefined): void {
  const isSearched = value.kind === 'list' && declared && resolveTerm(declared).kind === 'String';
  for (const candidate of isSearched ? value.items : [value])
    if (candidate.kind !== 'spread') checkLiterals(inference, candidate, declared);
}

/** Checks the arguments of an annotated function, and a comparison with an annotated value. */
export function checkLiteralOperands(inference: Inference, node: Call | Binary): void {
  if (node.kind === 'binary') {
    if (node.operator === '==' || node.operator === '!=') checkComparison(inference, node.left, node.right);
    return;
  }
  const { callee } = node;
  const isComparison = callee.kind === 'builtin' && callee.builtin.comparesArguments;
  const parameters = getDeclaredParameters(inference, callee);
  if (!isComparison && parameters.length === 0) return;
  const args = node.args.filter((argument) => argument.kind !== 'spread');
  if (isComparison && args.length === 2) checkComparison(inference, args[0]!, args[1]!);
  for (const [index, argument] of args.entries()) checkLiterals(inference, argument, parameters[index]);
}

function checkComparison(inference: Inference, left: Value, right: Value): void {
  checkCandidates(inference, left, findDeclaredType(inference, right));
  checkCandidates(inference, right, findDeclaredType(inference, left));
}
