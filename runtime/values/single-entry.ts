import { MapView, type Value } from './value.ts';

/** `[$key: $value]`. Most such maps are only merged into another map, so allocating a `Table` is avoided. */
export class SingleEntry extends MapView {
  constructor(
    readonly key: string,
    readonly value: Value,
  ) {
    super();
  }

  get size(): number {
    return 1;
  }

  get(key: string): Value | undefined {
    return key === this.key ? this.value : undefined;
  }

  keys(): readonly string[] {
    return [this.key];
  }
}
