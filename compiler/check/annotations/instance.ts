/** One use of an annotation in inference. */
import type { TypeAnnotation } from '../core.ts';
import type { Inference } from '../infer/inference.ts';
import { inferValue } from '../infer/values.ts';
import { TypeBuilder } from '../types/annotation-builder.ts';
import { resolveTerm, type ComputationType, type Term, type Type, type Variable } from '../types/type.ts';
import type { Span } from '../../syntax/diagnostic.ts';
import { getGroundRoute } from '../types/view.ts';
import { getBoundType } from './declared-types.ts';
import { checkLiterals } from './literals.ts';

export class AnnotationInstance {
  /** The type for unification. Its variables are flexible until `checkRigidity` tests them. */
  readonly type: Type;
  /** The same type, with its literal unions and defaults. */
  readonly declared: Type;
  private readonly builder: TypeBuilder;
  private readonly outerVariables: ReadonlyMap<string, Variable>;
  private readonly level: number;
  private hasMismatch = false;

  constructor(
    private readonly inference: Inference,
    readonly annotation: TypeAnnotation,
  ) {
    this.level = inference.level;
    this.outerVariables = inference.annotated.scopedVariables;
    this.builder = new TypeBuilder(this.level, this.outerVariables);
    this.type = this.builder.buildType(annotation.type);
    this.declared = this.builder.buildDeclaredType(annotation.type);
  }

  /** Its own variables and those of the enclosing signatures. */
  get variables(): ReadonlyMap<string, Variable> {
    return this.builder.variables;
  }

  /** Whether no part of the type is left to inference. */
  get isComplete(): boolean {
    return this.builder.wildcards.size === 0;
  }

  /** Returns the type with fresh variables of its own, at `level`. */
  createCopy(level = this.level): Type {
    const builder = new TypeBuilder(level, this.outerVariables);
    const copy = builder.buildType(this.annotation.type);
    for (const key of builder.ownVariables.keys())
      this.inference.variableUses?.recordInstance(this.variables.get(key)!, builder.variables.get(key)!);
    return copy;
  }

  expectType(found: Term, expected: Term, span: Span, isCaptured = false): boolean {
    const reason = { kind: 'annotation', annotation: this.annotation.type.span, isCaptured } as const;
    const isUnified = this.inference.expectType(found, expected, span, reason);
    this.hasMismatch ||= !isUnified;
    return isUnified;
  }

  /** Like `expectType`, for the body of a function. A difference of routes has a message of its own. */
  expectResult(found: ComputationType, expected: ComputationType, span: Span): void {
    const [foundRoute, expectedRoute] = [found, expected].map(getGroundRoute);
    if (foundRoute && expectedRoute && foundRoute !== expectedRoute) {
      const annotation = this.annotation.type.span;
      this.inference.report({
        kind: 'signature-route',
        span,
        annotation,
        found,
        expected,
        writes: foundRoute === 'bytes',
      });
      this.hasMismatch = true;
    } else this.expectType(found, expected, span);
  }

  checkDefaults(): void {
    const { inference, builder } = this;
    for (const [field, value] of this.annotation.defaults) {
      const declared = builder.declaredFieldTypes.get(field)!;
      const found = getBoundType(inference, value, inferValue(inference, value), declared);
      inference.expectType(found, builder.fieldTypes.get(field)!, value.span, {
        kind: 'annotation',
        annotation: field.type.span,
        defaultOf: field.key,
      });
      checkLiterals(inference, value, declared);
    }
  }

  /**
   * Reports the first variable that inference has narrowed. A variable may be the type of an enclosing
   * function's parameter only if `allowsOuterTypes` is set. Returns whether the annotation holds.
   */
  checkRigidity(allowsOuterTypes: boolean): boolean {
    if (this.hasMismatch) return false;
    const namesBySolution = new Map<Term, string>();
    for (const [key, written] of this.builder.ownVariables) {
      const solution: Term = resolveTerm(this.variables.get(key)!);
      const sameAs = namesBySolution.get(solution);
      const isOuter = solution.level < this.level && !allowsOuterTypes;
      if (solution.kind !== 'variable' || sameAs !== undefined || isOuter) {
        this.inference.report({
          kind: 'narrowed-variable',
          span: written.span,
          name: written.name,
          solution,
          sameAs,
        });
        return false;
      }
      namesBySolution.set(solution, written.name);
    }
    return true;
  }
}
