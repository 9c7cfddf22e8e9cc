/** ral never concatenates tokens, so `$dir/x` would be two arguments. It is rejected with a quoting fix. */
import { createReplacementFix, getSourceText, type Span } from './diagnostic.ts';
import type { Atom } from './ast.ts';
import { parseAtom } from './atoms.ts';
import { ParseError } from './errors.ts';
import { matchForeignPunctuation } from './foreign-syntax.ts';
import { atRedirect } from './redirects.ts';
import type { Scanner } from './scanner.ts';
import { atSplice, parseSplice } from './strings.ts';
import { createAsciiTable, isNameCharacter, quoteString } from './words.ts';

const BLOCK_START = /\{[\s|]/y;
const BRACE_EXPANSION = /\{(?=[^\s{}]*\})[^\s{}]*?(?:,|\.\.)/;
const ARGUMENT_STOPS = createAsciiTable(/[ \t\n;|}\]]/);

/** Literal text, or the source `code` of an interpolation. `name` is set if the code is a variable. */
type Segment = string | { readonly code: string; readonly name?: string | undefined };

/** Returns `node`. Throws a `ParseError` if another token follows it without whitespace. */
export function rejectAdjacentTokens<Node extends { readonly span: Span }>(
  scanner: Scanner,
  node: Node,
): Node {
  if (atArgumentEnd(scanner) || '?&'.includes(scanner.peek()) || scanner.at('...')) return node;
  if (scanner.peek() === '#' && scanner.getFenceLength() === 0) return node;
  const boundaryOffset = scanner.offset;
  if (scanner.match(BLOCK_START)) {
    const fix = { title: 'Insert a space', span: scanner.getLookaheadSpan(0), replacement: ' ' };
    scanner.fail(scanner.getLookaheadSpan(1), {
      message: 'missing space between this block and the preceding word',
      hint: 'put a space before the `{`',
      fix,
    });
  }
  const atColon = scanner.atColon();
  scanner.offset = node.span.start;
  const replacement = quoteSegments(readSegments(scanner, boundaryOffset));
  const span = scanner.createSpan(node.span.start);
  const isPunctuation = atColon || '()^!'.includes(scanner.text.charAt(boundaryOffset));
  const rest = scanner.text.slice(boundaryOffset, span.end);
  scanner.fail(span, {
    message: isPunctuation
      ? `\`${rest[0]}\` is punctuation here, so this word needs quotes`
      : 'these words are adjacent, but ral never concatenates words',
    note: getForeignSyntaxNote(getSourceText(node.span), rest),
    hint: `write \`${replacement}\` for one argument${isPunctuation ? '' : ', or put a space between them for two'}`,
    fix: createReplacementFix(span, replacement),
  });
}

/** Returns a note if the concatenation of `first` and `rest` is valid in bash or JavaScript. */
function getForeignSyntaxNote(first: string, rest: string): string | undefined {
  const field = first.startsWith('$') && /^\.([A-Za-z_]\w*)$/.exec(rest)?.[1];
  if (field === 'length') return `a length is \`!{length ${first}}\``;
  if (field) return `if \`${field}\` is a field, it is read as \`${first}[${field}]\``;
  if (BRACE_EXPANSION.test(rest)) return 'ral has no brace expansion: write each word, or loop with `for`';
  const isApostrophe = /^'.*\w'$/s.test(first) && /^\w/.test(rest);
  return isApostrophe
    ? `an apostrophe ends a single-quoted string, so put such text in double quotes: "it's"`
    : undefined;
}

function atArgumentEnd(scanner: Scanner): boolean {
  if (scanner.atStop(ARGUMENT_STOPS)) return true;
  const next = scanner.peek();
  return next === ',' ? scanner.nesting.isBracketed : (next === '<' || next === '>') && atRedirect(scanner);
}

function readSegments(scanner: Scanner, boundaryOffset: number): Segment[] {
  const segments: Segment[] = scanner.accept('~') ? [{ code: '$ENV[HOME]' }] : [];
  let bracketDepth = 0;
  while (
    scanner.offset < boundaryOffset ||
    !atArgumentEnd(scanner) ||
    (bracketDepth > 0 && /[}\]]/.test(scanner.peek()))
  ) {
    const next = scanner.peek();
    const start = scanner.offset;
    if (atSplice(scanner)) {
      segments.push(createSegment(parseSplice(scanner)));
    } else if (next === '"' || next === "'" || scanner.getFenceLength() > 0) {
      const atom = parseAtom(scanner);
      for (const part of atom.kind === 'interpolation' ? atom.parts : [atom])
        segments.push(createSegment(part));
    } else {
      const foreignSyntaxError = (next === '$' || next === '`') && matchForeignPunctuation(scanner);
      if (foreignSyntaxError) throw new ParseError(foreignSyntaxError);
      if (next === '{' || next === '[') bracketDepth++;
      else if (next === '}' || next === ']') bracketDepth--;
      scanner.offset += next === '#' ? scanner.match(/#+/y)![0].length : 1;
      segments.push(scanner.text.slice(start, scanner.offset));
    }
  }
  return segments;
}

function createSegment(atom: Atom): Segment {
  if (atom.kind === 'literal') return String(atom.value);
  return { code: getSourceText(atom.span), name: atom.kind === 'variable' ? atom.name : undefined };
}

function quoteSegments(segments: readonly Segment[]): string {
  if (segments.every((segment) => typeof segment === 'string')) return quoteString(segments.join(''));
  const escapedSegments = segments.map((segment, index) => {
    if (typeof segment === 'string') return segment.replace(/[\\"$!]/g, '\\$&');
    const following = segments[index + 1];
    const continuesName =
      typeof following === 'string' && (following[0] === '[' || isNameCharacter(following.charCodeAt(0)));
    return continuesName && segment.name ? `$(${segment.name})` : segment.code;
  });
  return `"${escapedSegments.join('')}"`;
}
