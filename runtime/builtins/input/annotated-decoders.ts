/** Decoders under an annotation. Each validates its result before it returns. */
import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { TypeDescriptor } from '../../features/validation/descriptor.ts';
import { formatPath, type PathSegment } from '../../features/validation/mismatches.ts';
import { validateValue, Validator } from '../../features/validation/validator.ts';
import type { Value } from '../../values/value.ts';
import { TextValidator } from './text-validator.ts';
import { createStream } from '../streams/streams.ts';
import { parseTypedCsv } from './csv-rows.ts';
import { addInputName, decodeDocument, fromJson, fromJsonl, readLines } from '../codecs/decoders.ts';
import { hasJsonText } from '../codecs/json/lines.ts';
import { parseJson } from '../codecs/json/parse.ts';

type Decoder = (cx: Context, at: Site) => MaybePromise<Value>;

/** Returns the file that standard input is redirected from, or else the name of the decoder. */
function getSourceName(cx: Context, at: Site): string | undefined {
  return addInputName(cx, at).inputName ?? at.command;
}

/** Updates the result of `decode` in place, so no array or object may occur in it twice. */
export function decodeAndValidate(
  cx: Context,
  decode: Decoder,
  type: TypeDescriptor,
  at: Site,
): MaybePromise<Value> {
  const validator = new Validator(at, { source: getSourceName(cx, at), isOwned: true });
  return andThen(decode(cx, at), (value) => validator.validate(value, type));
}

/** For a `decode` whose result may contain an array or object twice. */
export function decodeSharedAndValidate(
  cx: Context,
  decode: Decoder,
  type: TypeDescriptor,
  at: Site,
): MaybePromise<Value> {
  return andThen(decode(cx, at), (value) => validateValue(value, type, at, getSourceName(cx, at)));
}

/** For a `decode` that returns a map of Strings. */
export function decodeAndConvert(
  cx: Context,
  decode: Decoder,
  type: TypeDescriptor,
  at: Site,
): MaybePromise<Value> {
  const validator = new TextValidator(at, { source: getSourceName(cx, at) });
  return andThen(decode(cx, at), (value) => validator.validate(value, type));
}

export function fromJsonAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeAndValidate(cx, fromJson, type, at);
}

export function fromCsvAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeDocument(cx, (text, site) => parseTypedCsv(text, type, getSourceName(cx, at), site), at);
}

/** Unlike `fromJsonl`, it parses every line at once, so that no statement runs before a mismatch is found. */
export function fromJsonlAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  if (type.kind !== 'Stream') return decodeSharedAndValidate(cx, fromJsonl, type, at);
  const site = addInputName(cx, at);
  return andThen(readLines(cx, site), (lines) => {
    const lineNumbers = lines.flatMap((line, index) => (hasJsonText(line) ? index + 1 : []));
    const items = lineNumbers.map((lineNumber) => parseJson(lines[lineNumber - 1]!, lineNumber, site));
    const validator = new LineValidator(lineNumbers, getSourceName(cx, at), at);
    const converted = validator.validate(items, { kind: 'List', element: type.element });
    return createStream(converted as Value[], (item) => item);
  });
}

/** Validates a list whose items were read from the lines `lineNumbers`. */
class LineValidator extends Validator {
  constructor(
    private readonly lineNumbers: readonly number[],
    source: string | undefined,
    at: Site,
  ) {
    super(at, { source, isOwned: true });
  }

  protected override formatLocation([index, ...path]: readonly PathSegment[]): string {
    const line = `line ${this.lineNumbers[index as number]}`;
    return path.length === 0 ? line : `${line}: ${formatPath(path)}`;
  }
}
