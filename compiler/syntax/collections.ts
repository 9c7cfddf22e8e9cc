import type { Atom, List, MapEntry, MapLiteral, Spread } from './ast.ts';
import { atAtom, parseAtom, parseAtomOrSpread } from './atoms.ts';
import { describeLaterFeature } from './later-edition.ts';
import { compactArray } from './lists.ts';
import type { Scanner } from './scanner.ts';
import { rejectAdjacentTokens } from './adjacent-tokens.ts';
import { failExpecting } from './unexpected-tokens.ts';
import { isName, quoteString } from './words.ts';

const EMPTY_MAP = /\[\s*:\s*\]/y;

/** Parses `[item, item]` with an optional trailing comma, calling `parseItem` for each item. */
export function parseBracketed(scanner: Scanner, parseItem: () => void): void {
  scanner.enterNesting('[', true);
  for (scanner.skipTrivia(); !scanner.accept(']'); scanner.skipTrivia()) {
    parseItem();
    scanner.skipTrivia();
    if (scanner.accept(',') || scanner.peek() === ']') continue;
    const hint = atAtom(scanner) ? 'items are separated by commas, even on separate lines' : undefined;
    failExpecting(scanner, '`,` or `]`', hint);
  }
  scanner.leaveNesting();
}

/** Consumes a colon and the surrounding trivia, if a colon follows. */
export function acceptColon(scanner: Scanner): boolean {
  const start = scanner.offset;
  scanner.skipTrivia();
  const found = scanner.atColon();
  scanner.offset = found ? scanner.offset + 1 : start;
  if (found) scanner.skipTrivia();
  return found;
}

/** Validates the static keys of one literal or pattern, which must be all names or all tags. */
export class StaticKeyValidator {
  private firstKey: Atom | undefined;

  constructor(private readonly scanner: Scanner) {}

  validateKey(key: Atom): string {
    const text = this.getKeyText(key);
    this.firstKey ??= key;
    if ((this.firstKey.kind === 'tag') === (key.kind === 'tag')) return text;
    this.scanner.fail(key.span, {
      message: 'one record cannot mix name keys and tag keys',
      related: [{ span: this.firstKey.span, text: 'the first key' }],
      hint: 'write all its keys as names, or all as tags',
    });
  }

  private getKeyText(key: Atom): string {
    if (key.kind === 'word' && isName(key.text)) return key.text;
    if (key.kind === 'literal') return String(key.value);
    if (key.kind === 'tag' && !key.payload) return `\`${key.tag}`;
    const { span } = key;
    if (key.kind !== 'word') {
      this.scanner.fail(span, {
        message: 'a key is a name, quoted text or a tag; in a literal it may also be a `$name`',
        hint: 'compute the key first, with `let key = …`, then write `[$key: value]` or `$map[$key]`',
      });
    }
    const replacement = quoteString(key.text);
    this.scanner.fail(span, {
      message: `the key \`${key.text}\` is not a name, so it needs quotes`,
      hint: `write \`${replacement}: …\``,
      fix: { title: 'Quote the key', span, replacement },
    });
  }
}

/** Parses a list or a map. The first non-spread item determines which. */
export function parseCollection(scanner: Scanner): List | MapLiteral {
  const start = scanner.offset;
  if (scanner.read(EMPTY_MAP) !== '') return { kind: 'map', span: scanner.createSpan(start), entries: [] };
  const keyValidator = new StaticKeyValidator(scanner);
  const items: (Atom | Spread)[] = [];
  const entries: (MapEntry | Spread)[] = [];
  let kind: 'list' | 'map' | undefined;
  parseBracketed(scanner, () => {
    const item = parseItem(scanner, keyValidator);
    if (item.kind !== 'entry') items.push(item);
    if (item.kind === 'entry' || item.kind === 'spread') entries.push(item);
    if (item.kind === 'spread') return;
    kind ??= item.kind === 'entry' ? 'map' : 'list';
    if ((kind === 'map') === (item.kind === 'entry')) return;
    if (kind === 'list') rejectMapMarker(scanner, items[0]!);
    scanner.fail(item.span, {
      message: `this item has ${kind === 'map' ? 'no key, in a record' : 'a key, in a list'}`,
      hint: 'write a list as `[a, b]` and a record as `[name: a, size: b]`, with a space after each colon',
    });
  });
  const span = scanner.createSpan(start);
  return kind === 'map'
    ? { kind, span, entries: compactArray(entries) }
    : { kind: 'list', span, items: compactArray(items) };
}

/** Rejects `[:, key: value]`. Without a key, the colon is a word in a list. */
function rejectMapMarker(scanner: Scanner, firstItem: Atom | Spread): void {
  if (firstItem.kind !== 'word' || firstItem.text !== ':') return;
  const { start } = firstItem.span;
  const span = scanner.createSpan(start, start + /^:,[ \t]*/.exec(scanner.text.slice(start))![0].length);
  scanner.fail(firstItem.span, {
    message: describeLaterFeature('the map literal `[:, …]`'),
    hint: 'write `[key: value]`, which serves as a record and as a map',
    fix: { title: 'Remove `:,`', span, replacement: '' },
  });
}

function parseItem(scanner: Scanner, keyValidator: StaticKeyValidator): Atom | Spread | MapEntry {
  const item = parseAtomOrSpread(scanner, 'an item or `]`');
  if (item.kind === 'spread') return item;
  if (!acceptColon(scanner)) return rejectAdjacentTokens(scanner, item);
  const key = item.kind === 'variable' ? item : keyValidator.validateKey(item);
  const value = rejectAdjacentTokens(scanner, parseAtom(scanner, 'a value after the key'));
  return { kind: 'entry', span: scanner.createSpan(item.span.start), key, value };
}
