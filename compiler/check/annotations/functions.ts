/** The annotation of a `let` that defines a block or function: its signature. */
import { unwrapType, type TypeNode } from '../../syntax/type-ast.ts';
import type { Binder, Computation, Definitions, Thunk, TypeAnnotation } from '../core.ts';
import { inferSequence } from '../infer/computations.ts';
import type { Inference } from '../infer/inference.ts';
import { bindPattern } from '../infer/patterns.ts';
import { inferThunk } from '../infer/values.ts';
import type { Validation } from '../inference-results.ts';
import { generalizeType } from '../types/schemes.ts';
import {
  createFunctionType,
  createReturnerType,
  createThunkType,
  createTypeVariable,
  resolveTerm,
} from '../types/type.ts';
import type { ComputationType, Type } from '../types/type.ts';
import { unifyTypes } from '../types/unify.ts';
import { splitFunctionType } from '../types/view.ts';
import { declarePattern, getValidatedType } from './declared-types.ts';
import { checkDefaultPositions } from './defaults.ts';
import { isUnitType } from './descriptor.ts';
import { AnnotationInstance } from './instance.ts';
import { checkLiterals } from './literals.ts';
import { listResultComputations, listReturnedValues } from './results.ts';
import { annotateDecoders, hasRefinement } from './validations.ts';

/** The signature of one member of a recursive group. It is created at the level of the group's bodies. */
export class Signature {
  private readonly instance: AnnotationInstance;

  constructor(
    private readonly inference: Inference,
    binder: Binder,
    private readonly thunk: Thunk,
    annotation: TypeAnnotation,
  ) {
    this.instance = new AnnotationInstance(inference, annotation);
    inference.annotated.declaredTypes.set(binder, this.instance.declared);
  }

  /** Returns the scheme for recursive calls, which is polymorphic if the signature is complete. */
  createRecursiveScheme(): Type {
    const { instance, inference } = this;
    // A wildcard becomes a thunk here. Any other type that is not a thunk is reported by `checkBody`.
    const unknown = createThunkType(inference.createFreshVariable());
    if (unifyTypes(unknown, instance.type)) return unknown;
    if (!instance.isComplete) return unknown;
    const scheme = resolveTerm(instance.createCopy(inference.level + 1));
    generalizeType(scheme, inference.level);
    return scheme.kind === 'Thunk' ? scheme : unknown;
  }

  checkBody(): void {
    const { inference, instance, thunk } = this;
    const { annotated } = inference;
    const outerVariables = annotated.scopedVariables;
    this.planValidations();
    instance.checkDefaults();
    annotated.scopedVariables = instance.variables;
    const [parameters, result] = splitFunctionType(instance.type);
    if (result && parameters.length >= thunk.parameters.length) this.checkApplication(parameters, result);
    else instance.expectType(inferThunk(inference, thunk), instance.type, thunk.span);
    annotated.scopedVariables = outerVariables;
  }

  /** Returns the type to generalize, after the deferred constraints of the group are solved. */
  finishType(): Type {
    const { instance } = this;
    const type = resolveTerm(instance.checkRigidity(false) ? instance.type : instance.createCopy());
    return type.kind === 'Thunk' ? type : createThunkType(createTypeVariable(this.inference.level + 1));
  }

  private planValidations(): void {
    const { inference, thunk } = this;
    const { annotation } = this.instance;
    const written = unwrapType(annotation.type);
    const parameters = written.kind === 'thunk' ? written.parameters.slice(0, thunk.parameters.length) : [];
    parameters.forEach((type, index) => {
      const pattern = thunk.parameters[index]!;
      if (hasRefinement(type)) inference.annotated.validations.set(pattern, { type, annotation });
    });
    const result = findResultValidation(thunk);
    if (result) annotateDecoders(inference, listResultComputations(thunk.body), result);
    const validatedTypes: TypeNode[] = result ? [...parameters, result.type] : parameters;
    checkDefaultPositions(inference, annotation, validatedTypes);
  }

  /** Checks the body with its parameters bound to `parameters`, so that each error is reported where it is. */
  private checkApplication(parameters: readonly Type[], result: ComputationType): void {
    const { inference, instance, thunk } = this;
    const [declaredParameters, declaredResult] = splitFunctionType(instance.declared);
    thunk.parameters.forEach((pattern, index) => {
      bindPattern(inference, pattern, parameters[index]!);
      declarePattern(inference, pattern, declaredParameters[index]!);
    });
    let found = resolveTerm(inferSequence(inference, thunk.body));
    if (findResultValidation(thunk) && declaredResult?.kind === 'returner') {
      const declared = declaredResult.parts[1];
      for (const value of listReturnedValues(thunk.body)) checkLiterals(inference, value, declared);
      if (found.kind === 'returner')
        found = createReturnerType(
          found.parts[0],
          getValidatedType(inference, found.parts[1], declared, false),
        );
    }
    const parameterCount = thunk.parameters.length;
    if (parameters.length === parameterCount) {
      instance.expectResult(found, result, (thunk.body.statements.at(-1) ?? thunk).span);
    } else {
      const type = createThunkType(createFunctionType(parameters.slice(0, parameterCount), found));
      instance.expectType(type, instance.type, thunk.span);
    }
  }
}

/** Returns the validation for the result of `thunk`, if its signature says that its body returns data. */
export function findResultValidation({ annotation, parameters }: Thunk): Validation | undefined {
  const written = annotation && unwrapType(annotation.type);
  if (written?.kind !== 'thunk' || written.parameters.length !== parameters.length || written.route)
    return undefined;
  const type = written.result;
  return type.kind === 'bytes' || isUnitType(type) ? undefined : { type, annotation: annotation! };
}

/** Returns the results of `thunk`, except its tail calls to the annotated members of `group`, which validate their own. */
export function listUnvalidatedResults(thunk: Thunk, group: Definitions): Computation[] {
  const isAnnotatedMember = (callee: Binder): boolean =>
    group.members.some((member) => member.binder === callee && member.thunk.annotation);
  return listResultComputations(thunk.body).filter(
    (result) =>
      result.kind !== 'call' || result.callee.kind !== 'variable' || !isAnnotatedMember(result.callee.binder),
  );
}
