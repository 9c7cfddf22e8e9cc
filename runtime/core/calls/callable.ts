import type { Context } from '../context.ts';
import { inheritPrototype, Opaque, type Kind, type Native, type Value } from '../../values/value.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Pattern } from './patterns.ts';

/** Compiled ral code. It takes all its arguments at once, and a block takes none. */
export type Code = (cx: Context, ...args: Value[]) => MaybePromise<Value>;

/** A computation that the runtime runs in a context that it supplies. */
export type Body = (cx: Context) => MaybePromise<Value>;

/** The parameters and display name of a callable, shared by all closures of one definition. */
export interface Signature {
  /** The source text of the patterns of the unbound parameters. */
  readonly parameters: readonly string[];
  /** The pattern of each parameter except the last, if any of them is refutable. */
  readonly patterns?: readonly Pattern[];
  readonly native?: Native;
}

/** A block or function, as a value. */
export const Callable = /* @__PURE__ */ inheritPrototype(
  Opaque,
  class Callable implements Opaque {
    readonly arity: number;

    constructor(
      readonly code: Code,
      readonly signature: Signature,
    ) {
      this.arity = signature.parameters.length;
    }

    get kind(): Kind {
      if (this.signature.native) return 'Native';
      return this.arity === 0 ? 'Block' : 'Lambda';
    }

    get native(): Native | undefined {
      return this.signature.native;
    }

    /** Returns the partial application of this callable to `boundArgs`. */
    bindArguments(boundArgs: readonly Value[]): Callable {
      return new Callable(
        bindCode(this.code, this.arity, boundArgs),
        bindSignature(this.signature, boundArgs),
      );
    }

    describe(): string {
      const { parameters, native } = this.signature;
      if (native)
        return `<native ${native.name}${native.boundArguments.length > 0 ? ` +${native.boundArguments.length}` : ''}>`;
      return parameters.length === 0 ? '<block>' : `<|${parameters.join(' ')}| block>`;
    }
  },
);
export type Callable = InstanceType<typeof Callable>;

export function bindCode<Result>(
  code: (cx: Context, ...args: Value[]) => Result,
  arity: number,
  boundArgs: readonly Value[],
): typeof code {
  const [first] = boundArgs as [Value];
  // Spreading costs more than most bodies do, so the most common arity is special-cased.
  return arity === 2
    ? (cx, second) => code(cx, first, second)
    : (cx, ...remainingArgs) => code(cx, ...boundArgs, ...remainingArgs);
}

export function bindSignature(
  { parameters, patterns, native }: Signature,
  boundArgs: readonly Value[],
): Signature {
  return {
    parameters: parameters.slice(boundArgs.length),
    patterns: patterns?.slice(boundArgs.length),
    native: native && { name: native.name, boundArguments: [...native.boundArguments, ...boundArgs] },
  };
}

export const BLOCK_SIGNATURE: Signature = { parameters: [] };

export function createBlock(body: Body): Callable {
  return new Callable(body, BLOCK_SIGNATURE);
}
