/** What type inference records about the nodes of a program, for the later stages. */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import type { TypeNode } from '../syntax/type-ast.ts';
import type { Computation, If, Pattern, Result, TypeAnnotation, Value } from './core.ts';

/** What is validated: the result of a computation, captured output, or the argument for a parameter. */
export type ValidationTarget = Computation | Result | Pattern;

/** A test of a value against a type at run time. */
export interface Validation {
  /** The part of `annotation` that describes the value. */
  readonly type: TypeNode;
  readonly annotation: TypeAnnotation;
  /** The builtin that the target calls, if that builtin validates its own result. */
  readonly decoder?: Builtin;
}

/** The results of type inference that later stages use. */
export interface Annotations {
  /** The value boundaries whose computation is byte-routed, so that its output is captured. */
  readonly captured: ReadonlySet<Result>;
  /** The arms of a byte-routed `if`, `case`, `?` or `try` that are themselves value-routed. */
  readonly valueRoutedArms: ReadonlySet<Computation | Value>;
  /** Each `if` with one branch and no `else` whose body already has result type Unit, on either route. */
  readonly unitIfs: ReadonlySet<If>;
  readonly validations: ReadonlyMap<ValidationTarget, Validation>;
  /** Whether the entry's last statement has type Bool, so that `false` is exit status 1. */
  readonly endsInBool: boolean;
}
