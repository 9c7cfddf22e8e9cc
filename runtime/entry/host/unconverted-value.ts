import { Opaque } from '../../values/value.ts';
import type { Failure } from '../../base/failure.ts';

/**
 * A JavaScript value that ral cannot represent, such as a `Date`, in a generic position. Its type does not show
 * whether ral code inspects it, so the failure of the conversion is deferred until something does.
 */
export class UnconvertedValue extends Opaque {
  constructor(private readonly createFailure: () => Failure) {
    super();
  }

  get kind(): never {
    throw this.createFailure();
  }

  override get native(): never {
    throw this.createFailure();
  }

  describe(): never {
    throw this.createFailure();
  }
}
