/** Value boundaries, where a computation becomes a value, and `let` generalization. */
import { declarePattern, findDeclaredType } from '../annotations/declared-types.ts';
import { Signature } from '../annotations/functions.ts';
import { inferAnnotatedLet } from '../annotations/values.ts';
import type { Binder, Definitions, Let, Module, Pattern, Result } from '../core.ts';
import { generalizeType, solveVariable } from '../types/schemes.ts';
import { VALUE_ROUTE, resolveTerm, STRING, createThunkType, type Type } from '../types/type.ts';
import { inferComputation } from './computations.ts';
import { TypeTooLargeError, type Inference } from './inference.ts';
import { solveDeterminedJoins, solveDeferredJoins } from './joins.ts';
import { bindPattern } from './patterns.ts';
import { solveDeferredUpdates } from './updates.ts';
import { inferThunk } from './values.ts';

/**
 * Runs `infer` one level deeper, then solves the constraints that it deferred, so that its result can be
 * generalized.
 */
export function inferAtBoundary<Inferred>(inference: Inference, infer: () => Inferred): Inferred {
  const joinStartIndex = inference.deferredJoins.length;
  const updateStartIndex = inference.deferredUpdates.length;
  inference.level++;
  const inferred = infer();
  solveDeferredJoins(inference, joinStartIndex);
  solveDeferredUpdates(inference, updateStartIndex);
  inference.level--;
  return inferred;
}

export function generalizeBinding(inference: Inference, type: Type, { name, span }: Binder): void {
  if (!generalizeType(type, inference.level)) throw new TypeTooLargeError({ kind: 'too-large', span, name });
}

/**
 * Returns the type of the computation's payload: String if its output is captured, and otherwise its result
 * type.
 */
export function inferResult(inference: Inference, result: Result): Type {
  const joinStartIndex = inference.deferredJoins.length;
  inference.level++;
  const computation = resolveTerm(inferComputation(inference, result.computation));
  let payload: Type;
  if (computation.kind === 'arrow') {
    payload = createThunkType(computation);
  } else {
    const { parts } = inference.expectReturner(computation, result.span, 'a value');
    solveDeterminedJoins(inference, joinStartIndex);
    const route = resolveTerm(parts[0]);
    if (route.kind === 'variable') solveVariable(route, VALUE_ROUTE);
    if (route.kind === 'bytes') inference.captured.add(result);
    payload = route.kind === 'bytes' ? STRING : parts[1];
  }
  solveDeferredJoins(inference, joinStartIndex);
  inference.level--;
  return payload;
}

export function inferLet(inference: Inference, node: Let): void {
  const { pattern, annotation, value } = node;
  const binders: Binder[] = [];
  inferAtBoundary(inference, () => {
    if (annotation) inferAnnotatedLet(inference, node, annotation, binders);
    else bindPattern(inference, pattern, inferResult(inference, value), binders);
  });
  for (const binder of binders) generalizeBinding(inference, inference.bindings.get(binder)!.scheme, binder);
  if (annotation) return;

  const { computation } = value;
  const declared = computation.kind === 'return' && findDeclaredType(inference, computation.value);
  if (declared) declarePattern(inference, pattern, declared);
  const module = computation.kind === 'load' && computation.form === 'use' ? computation.module : undefined;
  if (module) bindModule(inference, pattern, module);
}

function bindModule({ bindings, usedModules }: Inference, pattern: Pattern, module: Module): void {
  if (pattern.kind === 'name') bindings.set(pattern.binder, { ...bindings.get(pattern.binder)!, module });
  for (const { key, pattern: field } of pattern.kind === 'map' ? pattern.fields : []) {
    const member = usedModules.get(module)?.members.get(key);
    if (member && field.kind === 'name')
      bindings.set(field.binder, {
        ...bindings.get(field.binder)!,
        memberScheme: bindings.get(member)?.scheme,
      });
  }
}

/** Infers a recursive binding group. Inside the group, a member without a signature is monomorphic. */
export function inferDefinitions(inference: Inference, { members }: Definitions): void {
  const { bindings, handlerAnalysis } = inference;
  let signatures: Map<Binder, Signature> | undefined;
  inferAtBoundary(inference, () => {
    for (const { binder, thunk } of members) {
      const block = {
        region: handlerAnalysis.createRegion({ escapes: false }),
        arity: thunk.parameters.length,
      };
      const signature = thunk.annotation && new Signature(inference, binder, thunk, thunk.annotation);
      if (signature) (signatures ??= new Map()).set(binder, signature);
      const scheme = signature?.createRecursiveScheme() ?? createThunkType(inference.createFreshVariable());
      bindings.set(binder, { scheme, block });
    }
    for (const { binder, thunk } of members) {
      const { scheme, block } = bindings.get(binder)!;
      const signature = signatures?.get(binder);
      if (signature) {
        handlerAnalysis.visitRegion(block!.region, () => signature.checkBody());
        continue;
      }
      const type = handlerAnalysis.visitRegion(block!.region, () => inferThunk(inference, thunk));
      if (inference.expectType(type, scheme, binder.span, { kind: 'recursion', binder })) continue;
      // Either type may be the wrong one, so reset the scheme to avoid cascading errors in callers.
      bindings.set(binder, { scheme: createThunkType(inference.createFreshVariable()), block });
    }
  });
  signatures?.forEach((signature, binder) =>
    bindings.set(binder, { ...bindings.get(binder), scheme: signature.finishType() }),
  );
  for (const { binder } of members) generalizeBinding(inference, bindings.get(binder)!.scheme, binder);
}
