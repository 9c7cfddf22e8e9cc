/** Errors for unexpected tokens and unclosed delimiters. */
import type { Diagnostic } from './diagnostic.ts';
import { ParseError, createSyntaxError } from './errors.ts';
import { matchForeignPunctuation } from './foreign-syntax.ts';
import type { Scanner } from './scanner.ts';

export function failExpecting(scanner: Scanner, expected: string, hint?: string): never {
  const { depth, isBracketed } = scanner.nesting;
  if (scanner.peek() === '' && depth > 0 && findInnermostOpener(scanner))
    throw new ParseError(createUnclosedDelimiterError(scanner));
  const foreignSyntaxError = matchForeignPunctuation(scanner);
  if (foreignSyntaxError) throw new ParseError(foreignSyntaxError);
  if (isBracketed && scanner.peek() !== '}' && !isBracketClosed(scanner))
    throw new ParseError(createUnclosedDelimiterError(scanner));
  const found = scanner.peekWord() || scanner.peek();
  const message = `expected ${expected}, but found ${describeToken(found)}`;
  scanner.fail(scanner.getLookaheadSpan(found.length), { message, hint: hint ?? getQuotingHint(found) });
}

function describeToken(found: string): string {
  if (found === '') return 'the end of the file';
  if (found === '\n') return 'the end of the line';
  if (found === ' ' || found === '\t') return 'a space';
  if (found === '`') return 'a backtick';
  return found === '"' || found === "'" ? 'a quoted string' : `\`${found.slice(0, 40)}\``;
}

function getQuotingHint(found: string): string | undefined {
  return /^[():^!&?]$/.test(found) ? `to use \`${found}\` as text, quote it: '${found}'` : undefined;
}

/** The error for input that ends inside the innermost open delimiter. */
export function createUnclosedDelimiterError(scanner: Scanner): Diagnostic {
  const { quoteOffset } = scanner.nesting;
  const { start, opener } = findInnermostOpener(scanner)!;
  const span = scanner.createSpan(start, start + opener.length);
  if (quoteOffset !== undefined) {
    const related = [{ span, text: 'unclosed delimiter inside the string' }];
    return { ...createUnclosedStringError(scanner, quoteOffset, '"', '"'), related };
  }
  const hint = `add the matching \`${opener === '{' ? '}' : ']'}\``;
  return createSyntaxError(
    span,
    { message: `this \`${opener}\` is never closed`, label: 'opened here', hint },
    'L0002',
  );
}

export function createUnclosedStringError(
  scanner: Scanner,
  start: number,
  opener: string,
  closer: string,
): Diagnostic {
  const apostropheHint = opener === "'" ? `; text with an apostrophe goes in double quotes: "it's"` : '';
  const details = {
    message: 'this string is never closed',
    label: 'opened here',
    hint: `end it with ${closer}${apostropheHint}`,
  };
  return createSyntaxError(scanner.createSpan(start, start + opener.length), details, 'L0001');
}

/** Prefix forms and parentheses nest too, but only a brace or a bracket is reported as unclosed. */
function findInnermostOpener(scanner: Scanner): { start: number; opener: string } | undefined {
  for (let nesting = scanner.nesting; nesting.outer; nesting = nesting.outer) {
    const { start } = nesting;
    const opener = ['{', '[', '$['].find((text) => scanner.text.startsWith(text, start));
    if (opener) return { start, opener };
  }
  return undefined;
}

/**
 * An approximate lookahead that only selects between two errors: an unclosed list consumes the
 * following lines.
 */
function isBracketClosed(scanner: Scanner): boolean {
  let bracketDepth = 1;
  for (const [token] of scanner.text.slice(scanner.offset).matchAll(/[[\]]|'[^'\n]*'|^#.*/gm)) {
    if (token === '[') bracketDepth++;
    else if (token === ']' && --bracketDepth === 0) return true;
  }
  return false;
}
