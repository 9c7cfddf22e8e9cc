import { detachSubstring, detachSubstrings } from './strings.ts';
import { ListView, type List, type Value } from './value.ts';

/** How a text is divided into fields. `D` describes the delimiter. */
export interface Splitter<D> {
  splitAll(text: string, delimiter: D): string[];
  /** Returns `splitAll(text, delimiter)[index]`, without creating the other fields. */
  findField(text: string, delimiter: D, index: number): string | undefined;
}

/** A longer text is unlikely to be one line, and is split at once. */
const MAX_LAZY_LENGTH = 2048;
const MAX_SEARCHED_INDEX = 63;
/** Further searches would cost more than splitting the text. */
const MAX_SEARCH_COUNT = 3;

/** The fields of a line. Scripts often read only one or two, so the line is split only when more are needed. */
class FieldList<D> extends ListView {
  private fields: readonly string[] | undefined = undefined;
  private searchCount = 0;

  constructor(
    private readonly splitter: Splitter<D>,
    private readonly text: string,
    private readonly delimiter: D,
  ) {
    super();
  }

  get length(): number {
    return this.toArray().length;
  }

  get(index: number): Value {
    return this.toArray()[index]!;
  }

  override findItem(index: number): Value | undefined {
    if (this.fields || index > MAX_SEARCHED_INDEX || ++this.searchCount > MAX_SEARCH_COUNT)
      return this.toArray()[index];
    const field = this.splitter.findField(this.text, this.delimiter, index);
    return field && detachSubstring(field, this.text);
  }

  toArray(): readonly string[] {
    return (this.fields ??= detachSubstrings(this.splitter.splitAll(this.text, this.delimiter), this.text));
  }
}

export function splitFields<D>(splitter: Splitter<D>, text: string, delimiter: D): List {
  return text.length <= MAX_LAZY_LENGTH
    ? new FieldList(splitter, text, delimiter)
    : detachSubstrings(splitter.splitAll(text, delimiter), text);
}
