import { createOrderedMap } from '../../values/map.ts';
import type { Value } from '../../values/value.ts';
import { parseNumber } from '../codecs/json/numbers.ts';
import loadJsoncParser from './load-jsonc-parser.ts';
import type { Source } from './source.ts';

/** An array or object whose end has not been reached. */
interface Frame {
  readonly values: Value[];
  readonly keys?: Set<string>;
}

export function parseJsonc(source: Source): Value {
  const { visit, printParseErrorCode } = loadJsoncParser();
  const parents: Frame[] = [];
  let frame: Frame = { values: [] };

  const openFrame = (child: Frame, offset: number): void => {
    source.checkDepth(parents.push(frame), offset);
    frame = child;
  };
  const closeFrame = (): void => {
    const { keys, values } = frame;
    frame = parents.pop()!;
    frame.values.push(keys ? createOrderedMap([...keys], (_, index) => values[index]!) : values);
  };
  const convertLiteral = (
    literal: string | number | boolean | null,
    offset: number,
    length: number,
  ): Value => {
    if (typeof literal === 'string') return source.checkString(literal, offset);
    if (typeof literal !== 'number') return literal;
    const token = source.text.slice(offset, offset + length);
    source.checkNumberLength(token, offset);
    return parseNumber(token);
  };

  visit(
    source.text,
    {
      onObjectBegin: (offset) => openFrame({ values: [], keys: new Set() }, offset),
      onArrayBegin: (offset) => openFrame({ values: [] }, offset),
      onObjectEnd: closeFrame,
      onArrayEnd: closeFrame,
      onObjectProperty(key, offset) {
        if (frame.keys!.has(key)) throw source.createDuplicateKeyFailure(key, offset);
        frame.keys!.add(source.checkString(key, offset));
      },
      onLiteralValue: (literal, offset, length) => frame.values.push(convertLiteral(literal, offset, length)),
      onError(code, offset) {
        // The name of a code, such as `CloseBraceExpected`, is its only description.
        const reason = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        throw source.createFailure(reason.toLowerCase(), offset);
      },
    },
    { allowTrailingComma: true },
  );
  return frame.values[0] as Value;
}
