/** The annotation of a `let` that does not define a function. */
import { unwrapType } from '../../syntax/type-ast.ts';
import type { Binder, Computation, Let, TypeAnnotation } from '../core.ts';
import { inferAtBoundary, inferResult } from '../infer/boundaries.ts';
import type { Inference } from '../infer/inference.ts';
import { inferBinder } from '../infer/names.ts';
import { bindPattern } from '../infer/patterns.ts';
import { getFields } from '../types/rows.ts';
import { CLOSED_ROW, createRecordType, resolveTerm, type Type } from '../types/type.ts';
import { declarePattern, getBoundType } from './declared-types.ts';
import { checkDefaultPositions } from './defaults.ts';
import { AnnotationInstance } from './instance.ts';
import { annotateImports } from './javascript.ts';
import { checkLiterals } from './literals.ts';
import { listResultComputations } from './results.ts';
import { annotateDecoders, validateResults } from './validations.ts';

/** Binds the names of `node` at the current level, and appends their binders to `bound`. */
export function inferAnnotatedLet(
  inference: Inference,
  node: Let,
  annotation: TypeAnnotation,
  bound: Binder[],
): void {
  const { pattern, value } = node;
  const validation = { type: annotation.type, annotation };
  const results = listResultComputations(value.computation);
  checkDefaultPositions(inference, annotation, [annotation.type]);
  annotateDecoders(inference, results, validation);
  annotateImports(inference, results, validation);

  const instance = inferAtBoundary(inference, () => {
    const instance = new AnnotationInstance(inference, annotation);
    instance.checkDefaults();
    const inferred = inferResult(inference, value);
    const source = findModuleType(inference, value.computation, instance.type) ?? inferred;
    const found = getBoundType(inference, value, source, instance.declared);
    instance.expectType(found, instance.type, value.span, inference.captured.has(value));
    return instance;
  });
  const holds = instance.checkRigidity(true);
  checkLiterals(inference, value, instance.declared);
  bindPattern(inference, pattern, holds ? instance.type : instance.createCopy(), bound);
  declarePattern(inference, pattern, instance.declared);

  const type = unwrapType(annotation.type);
  if (!inference.captured.has(value)) {
    const isExactScalar = type.kind === 'named' && type.name !== 'Float';
    validateResults(
      inference,
      isExactScalar ? results.filter((result) => !isLiteral(result)) : results,
      validation,
    );
  } else if (type.kind === 'union') inference.annotated.validations.set(value, validation);
}

function isLiteral(node: Computation): boolean {
  return node.kind === 'return' && node.value.kind === 'literal';
}

/** If `node` uses a linked module, returns the record of those members that `expected` names. */
function findModuleType(inference: Inference, node: Computation, expected: Type): Type | undefined {
  const record = resolveTerm(expected);
  const module = node.kind === 'load' && node.form === 'use' ? node.module : undefined;
  const members = module?.scopes.length === 0 ? inference.usedModules.get(module)?.members : undefined;
  if (!members || record.kind !== 'Record') return undefined;
  const fields = [...getFields(record.parts[0]).keys()].flatMap((name) => {
    const member = members.get(name);
    return member ? [[name, inferBinder(inference, member, node.span)] as const] : [];
  });
  return createRecordType(fields, CLOSED_ROW);
}
