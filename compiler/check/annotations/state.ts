import type { Binder, Call } from '../core.ts';
import type { Validation, ValidationTarget } from '../inference-results.ts';
import type { Type, Variable } from '../types/type.ts';

/** What inference records about the annotations of one program. */
export class AnnotationState {
  /**
   * The type that an annotation declares for each binder, with its literal unions and defaults. Unification
   * sees neither, so they never spread to a value that was not validated.
   */
  readonly declaredTypes = new Map<Binder, Type>();
  readonly validations = new Map<ValidationTarget, Validation>();
  /** The calls of builtins that receive an annotation. */
  readonly decoderCalls = new Set<Call>();
  /** The variables of the signatures of the enclosing functions. */
  scopedVariables: ReadonlyMap<string, Variable> = new Map();
}
