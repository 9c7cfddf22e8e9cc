import { Float, Opaque, type Kind } from './value.ts';

/** A decoded decimal with more digits than a double has. Arithmetic uses `value`; encoders use the text. */
export class RoundedFloat extends Float {
  constructor(
    value: number,
    override readonly sourceText: string,
  ) {
    super(value);
  }
}

/**
 * A decoded decimal whose magnitude exceeds every double, such as `1e999`. It can only be printed and
 * encoded.
 */
export class OutOfRangeFloat extends Opaque {
  constructor(override readonly sourceText: string) {
    super();
  }

  get kind(): Kind {
    return 'Float';
  }

  describe(): string {
    return this.sourceText;
  }
}
