import type { Span } from './diagnostic.ts';
import type { ListPattern, MapPattern, Pattern, PatternField } from './ast.ts';
import { atAtom, parseAtom } from './atoms.ts';
import { acceptColon, parseBracketed, StaticKeyValidator } from './collections.ts';
import type { Scanner } from './scanner.ts';
import { failExpecting } from './unexpected-tokens.ts';
import { isName, RESERVED_WORDS } from './words.ts';

/** The span of each name that one top-level pattern binds, to detect duplicates. */
type BoundNames = Map<string, Span>;

type Leaf = NonNullable<ListPattern['rest']>;

export function parsePattern(scanner: Scanner, expected: string, boundNames?: BoundNames): Pattern {
  if (scanner.peek() !== '[') return parseLeaf(scanner, expected, boundNames);
  const names = boundNames ?? new Map<string, Span>();
  return atMapPattern(scanner) ? parseMapPattern(scanner, names) : parseListPattern(scanner, names);
}

function parseLeaf(scanner: Scanner, expected: string, boundNames: BoundNames | undefined): Leaf {
  const name = scanner.peekWord();
  if (!isName(name)) failExpecting(scanner, expected, getNameHint(scanner));
  const span = scanner.getLookaheadSpan(name.length);
  if (RESERVED_WORDS.has(name)) {
    scanner.fail(span, {
      message: `\`${name}\` is a reserved word, so it cannot be bound`,
      hint: 'choose another name',
    });
  }
  scanner.offset = span.end;
  if (name === '_') return { kind: 'wildcard', span };
  const earlier = boundNames?.get(name);
  if (earlier) {
    scanner.fail(span, {
      message: `this pattern binds \`${name}\` twice`,
      related: [{ span: earlier, text: 'first bound here' }],
      hint: 'choose another name, or write `_` to ignore the value',
    });
  }
  boundNames?.set(name, span);
  return { kind: 'name', span, name };
}

function getNameHint(scanner: Scanner): string {
  if (scanner.match(/[\w-]+:/y)) return 'an annotation has a space after its colon: `let count: Int = 1`';
  if (scanner.atColon()) return 'annotate the `let` of the function: `let f: {Int -> Int} = { |n| … }`';
  return scanner.peek() === '$'
    ? 'a name is bound without its `$`'
    : 'a pattern is a name, `_`, `[first, ...rest]` or `[key: name]`. A name starts with a letter or `_`';
}

/** Looks ahead past the `[` for a key and a colon. */
function atMapPattern(scanner: Scanner): boolean {
  const start = scanner.offset;
  scanner.enterNesting('[', true);
  scanner.skipTrivia();
  const key = scanner.peekWord();
  const isQuoted = `'"#\``.includes(scanner.peek()) && scanner.peek() !== '';
  scanner.offset += key.length;
  const found = isQuoted || acceptColon(scanner);
  scanner.leaveNesting();
  scanner.offset = start;
  return found;
}

function parseListPattern(scanner: Scanner, boundNames: BoundNames): ListPattern {
  const start = scanner.offset;
  const items: Pattern[] = [];
  let rest: Leaf | undefined;
  parseBracketed(scanner, () => {
    if (rest) failExpecting(scanner, '`]`', 'a `...rest` comes last in its pattern');
    if (scanner.accept('...')) {
      scanner.skipTrivia();
      rest = parseLeaf(scanner, 'a name after `...`', boundNames);
    } else {
      items.push(parsePattern(scanner, 'a pattern or `]`', boundNames));
    }
  });
  return { kind: 'list', span: scanner.createSpan(start), items, rest };
}

function parseMapPattern(scanner: Scanner, boundNames: BoundNames): MapPattern {
  const start = scanner.offset;
  const keyValidator = new StaticKeyValidator(scanner);
  const fields: PatternField[] = [];
  parseBracketed(scanner, () => {
    if (!atAtom(scanner))
      failExpecting(scanner, 'a key', 'a record pattern ignores the fields that it omits');
    const keyAtom = parseAtom(scanner);
    const key = keyValidator.validateKey(keyAtom);
    if (!acceptColon(scanner)) {
      failExpecting(scanner, '`: ` after the key', 'write `[key: name]`; a pattern cannot test for a value');
    }
    const pattern = parsePattern(scanner, 'a pattern for the field', boundNames);
    scanner.skipTrivia();
    const hasDefault = scanner.acceptWord('=');
    scanner.skipTrivia();
    fields.push({
      key,
      keySpan: keyAtom.span,
      pattern,
      fallback: hasDefault ? parseAtom(scanner, 'a default after `=`') : undefined,
    });
  });
  return { kind: 'map', span: scanner.createSpan(start), fields };
}
