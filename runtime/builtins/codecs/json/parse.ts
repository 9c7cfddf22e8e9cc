import { createBuiltinFailure, type Failure } from '../../../base/failure.ts';
import { getPosition, type Site } from '../../../base/site.ts';
import { createOrderedMap, MAX_PLAIN_KEYS } from '../../../values/map.ts';
import { Float, KEY_ORDER, type RalMap, type Value } from '../../../values/value.ts';
import { DEPTH_LIMIT, JsonValidator, JsonSyntaxError, NUMBER } from './validator.ts';
import { isShortestFraction, parseNumber } from './numbers.ts';

/**
 * Text in which `JSON.parse` loses nothing: strings with no escaped surrogate or digit, other than
 * integer-like keys; safe integers; and decimals of up to 15 digits that are not integers.
 * The repetition limits keep the engine's stack small.
 */
const LOSSLESS_TEXT =
  /[^"\d-]*(?:(?:"[^"\\\d][^"\\]*"|"(?!\d+"\s*:)[^"\\]*(?:\\(?:[^u]|u(?![dD]|003\d))[^"\\]*){0,500}"|(?!-0[^.]|-0$)-?\d{1,15}(?![\d.eE])|-?(?![\d.]{17})\d+\.0*[1-9]\d*(?![\deE]))[^"\d-]*){0,500}/y;
const KEY_TERMINATOR = /\s*:/y;

/** Any other number is replaced by a placeholder: its one-based index in `numbers`, multiplied by this. */
const PLACEHOLDER_UNIT = 1e20;
/** Prefixed to integer-like keys, which an object would reorder. A lone surrogate starts no valid key. */
const KEY_PREFIX = '\udc00';
const INSERTION_ORDER: readonly string[] = [];

/** What `rewriteLossyTokens` changed. */
interface Substitutions {
  readonly numbers: Value[];
  hasPrefixedKeys: boolean;
}

/** Decodes with `JSON.parse`, and then converts the result in place. The text starts on line `firstLine`. */
export function parseJson(text: string, firstLine: number, at: Site): Value {
  try {
    const substitutions: Substitutions = { numbers: [], hasPrefixedKeys: false };
    return convertValue(JSON.parse(rewriteLossyTokens(text, substitutions)), substitutions, 0);
  } catch (error) {
    throw createSyntaxFailure(text, firstLine, at) ?? error;
  }
}

function rewriteLossyTokens(text: string, substitutions: Substitutions): string {
  let rewritten = '';
  let copiedLength = 0;
  for (let offset = 0; offset < text.length;) {
    const start = offset;
    LOSSLESS_TEXT.lastIndex = start;
    LOSSLESS_TEXT.test(text);
    if (LOSSLESS_TEXT.lastIndex > start) {
      offset = LOSSLESS_TEXT.lastIndex;
    } else if (text[start] === '"') {
      const validator = new JsonValidator(text, start);
      validator.validateString();
      offset = validator.offset;
      if (!isIntegerLikeKey(text, start, offset)) continue;
      substitutions.hasPrefixedKeys = true;
      // As an escape, the prefix does not widen a one-byte string to a two-byte string.
      rewritten += `${text.slice(copiedLength, start)}"\\udc00`;
      copiedLength = start + 1;
    } else {
      NUMBER.lastIndex = start;
      if (!NUMBER.test(text)) throw new SyntaxError('malformed number');
      offset = NUMBER.lastIndex;
      const token = text.slice(start, offset);
      if (isShortestFraction(token)) continue;
      const count = substitutions.numbers.push(parseNumber(token));
      // The spaces keep a malformed adjacent token from joining the placeholder.
      rewritten += `${text.slice(copiedLength, start)} ${count}e20 `;
      copiedLength = offset;
    }
  }
  return rewritten + text.slice(copiedLength);
}

function isIntegerLikeKey(text: string, start: number, end: number): boolean {
  KEY_TERMINATOR.lastIndex = end;
  return KEY_TERMINATOR.test(text) && /^"(?:(?:\\u003)?\d){1,10}"$/.test(text.slice(start, end));
}

function convertValue(parsed: unknown, substitutions: Substitutions, depth: number): Value {
  if (typeof parsed === 'number') {
    if (parsed >= PLACEHOLDER_UNIT) return substitutions.numbers[Math.round(parsed / PLACEHOLDER_UNIT) - 1]!;
    return Number.isInteger(parsed) ? parsed : new Float(parsed);
  }
  if (typeof parsed !== 'object' || parsed === null) return parsed as Value;
  if (depth >= DEPTH_LIMIT) throw new RangeError('nested too deeply');
  if (!Array.isArray(parsed)) return convertObject(parsed as ParsedObject, substitutions, depth + 1);
  for (let index = 0; index < parsed.length; index++)
    parsed[index] = convertValue(parsed[index], substitutions, depth + 1);
  return parsed;
}

interface ParsedObject {
  [key: string]: Value;
  [KEY_ORDER]?: readonly string[];
}

function convertObject(fields: ParsedObject, substitutions: Substitutions, depth: number): RalMap {
  let keyCount = 0;
  let hasPrefixedKeys = false;
  // V8 reads the fields of a `for … in` by index, which is much faster than by name.
  for (const key in fields) {
    keyCount++;
    if (substitutions.hasPrefixedKeys) hasPrefixedKeys ||= key.startsWith(KEY_PREFIX);
    const field = fields[key];
    if (typeof field === 'string') continue;
    const converted = convertValue(field, substitutions, depth);
    if (converted !== field) fields[key] = converted;
  }
  if (keyCount > MAX_PLAIN_KEYS || hasPrefixedKeys) return rebuildObject(fields);
  fields[KEY_ORDER] = INSERTION_ORDER;
  return fields;
}

function rebuildObject(fields: ParsedObject): RalMap {
  const parsedKeys = Object.keys(fields);
  const keys = parsedKeys.map((key) => (key.startsWith(KEY_PREFIX) ? key.slice(1) : key));
  return createOrderedMap(keys, (_, index) => fields[parsedKeys[index]!] as Value);
}

function createSyntaxFailure(text: string, firstLine: number, at: Site): Failure | undefined {
  try {
    new JsonValidator(text).validateDocument();
    return undefined;
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const { line, column } = getPosition({ path: '', text }, error.offset);
    return createBuiltinFailure(at, `${error.reason} at line ${firstLine + line - 1} column ${column}`, {
      hint: error.hint,
    });
  }
}
