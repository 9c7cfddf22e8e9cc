import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';

/** The implementation of a decoder that has no type to decode to. The checker rejects a direct call. */
export function rejectUnannotatedCall(_cx: Context, at: Site): never {
  throw createBuiltinFailure(at, 'it must be the result of an annotated `let`', {
    hint: `write: let values: [name: String] = ${at.command}`,
  });
}
