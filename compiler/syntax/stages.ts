/** The stages of a pipeline: commands and control forms. */
import { createReplacementFix } from './diagnostic.ts';
import type * as Ast from './ast.ts';
import { atAtom, parseAtom, parseAtomOrSpread, readTag } from './atoms.ts';
import { parseBracketed } from './collections.ts';
import { FOREIGN_WORDS, IF_USAGE } from './foreign-syntax.ts';
import { describeLaterFeature } from './later-edition.ts';
import { compactArray } from './lists.ts';
import { atRedirect, parseRedirect } from './redirects.ts';
import type { Scanner } from './scanner.ts';
import { rejectAdjacentTokens } from './adjacent-tokens.ts';
import { failExpecting } from './unexpected-tokens.ts';
import { createAsciiTable, isScopeKeyword } from './words.ts';

const STAGE_STOPS = createAsciiTable(/[\n;|?&}]/);

const SCOPE_OPERANDS: Readonly<Record<Ast.ScopeKeyword, readonly string[]>> = {
  try: ['{ body }', '{ |error| handler }'],
  guard: ['{ body }', '{ cleanup }'],
  within: ['[options]', '{ body }'],
  grant: ['[capabilities]', '{ body }'],
  audit: ['{ body }'],
};

const CONDITION_USAGE =
  'a condition is one Bool: a call is `!{f $x}`, a comparison `$[$a < $b]`, a command `!{succeeds { cmd }}`, and a negation `$[not …]`';
const CASE_USAGE = 'write: case $value [`ok: { |x| … }, `err: { |error| … }]';
const ARM_USAGE = `${CASE_USAGE}; to branch on text, write: if $[$value == 'a'] { … } elsif … else { … }`;

export function parseStage(scanner: Scanner, expected: string): Ast.Computation {
  const word = scanner.peekWord();
  switch (word) {
    case 'return':
      return parseReturn(scanner);
    case 'if':
      return parseIf(scanner);
    case 'case':
      return parseCase(scanner);
    case 'let':
      return scanner.fail(scanner.getLookaheadSpan(word.length), {
        message: '`let` is a statement, so it cannot follow `|`, `?` or `=`',
        hint: 'put it first, as in `let count = ls | wc -l`',
      });
    case 'else':
    case 'elsif':
      return scanner.fail(scanner.getLookaheadSpan(word.length), {
        message: `this \`${word}\` has no matching \`if\``,
        hint: `${IF_USAGE}, with no \`;\` between the parts`,
      });
    default:
      return isScopeKeyword(word) ? parseScopeForm(scanner, word) : parseCommand(scanner, expected);
  }
}

/** Advances to the next token of the stage and returns true. At the end of the stage, consumes nothing. */
function advanceInStage(scanner: Scanner): boolean {
  const end = scanner.offset;
  scanner.skipTrivia();
  if (!scanner.atStop(STAGE_STOPS)) return true;
  scanner.offset = end;
  return false;
}

function expectFormEnd(scanner: Scanner, keyword: string, hint: string): void {
  if (!advanceInStage(scanner)) return;
  const specificHint = atRedirect(scanner)
    ? `redirect a block that contains it: \`!{ ${keyword} … } > file\``
    : (FOREIGN_WORDS.get(scanner.peekWord()) ?? hint);
  if (atRedirect(scanner) && keyword !== 'return') {
    const message = describeLaterFeature(`a redirect after \`${keyword}\``);
    scanner.fail(scanner.getLookaheadSpan(1), { message, hint: specificHint });
  }
  failExpecting(scanner, `the end of the \`${keyword}\``, specificHint);
}

function parseCommand(scanner: Scanner, expected: string): Ast.Command {
  const start = scanner.offset;
  if (atRedirect(scanner))
    failExpecting(scanner, expected, 'a redirect follows its command, on the same line');
  const head = rejectAdjacentTokens(
    scanner,
    scanner.peek() === '^' ? parseCaret(scanner) : parseAtom(scanner, expected),
  );
  const args: (Ast.Atom | Ast.Spread)[] = [];
  const redirects: Ast.Redirect[] = [];
  while (advanceInStage(scanner)) {
    if (atRedirect(scanner)) {
      redirects.push(parseRedirect(scanner));
    } else {
      const argument = parseAtomOrSpread(scanner, 'an argument');
      rejectAdjacentTokens(scanner, argument.kind === 'spread' ? argument.value : argument);
      args.push(argument);
    }
  }
  return {
    kind: 'command',
    span: head.span.end === scanner.offset ? head.span : scanner.createSpan(start),
    head,
    args: compactArray(args),
    redirects: compactArray(redirects),
  };
}

function parseCaret(scanner: Scanner): Ast.Caret {
  const start = scanner.offset++;
  scanner.skipTrivia();
  const text = atAtom(scanner) ? scanner.peekWord() : '';
  if (text === '' || text.includes('/') || text.startsWith('~')) {
    failExpecting(
      scanner,
      'a plain command name after `^`',
      'a path needs no caret: it always runs that file',
    );
  }
  scanner.offset += text.length;
  return { kind: 'caret', span: scanner.createSpan(start), text };
}

function parseReturn(scanner: Scanner): Ast.Return {
  const start = scanner.offset;
  scanner.accept('return');
  const value = advanceInStage(scanner) ? rejectAdjacentTokens(scanner, parseAtom(scanner)) : undefined;
  expectFormEnd(
    scanner,
    'return',
    '`return` takes one value, so a call is written `!{f $x}` and arithmetic `$[$a + $b]`',
  );
  return { kind: 'return', span: scanner.createSpan(start), value };
}

/** Consumes `keyword` if it is the next token, on this line or a later one. */
function acceptContinuation(scanner: Scanner, keyword: string): boolean {
  const end = scanner.offset;
  scanner.skipTriviaAndNewlines();
  if (scanner.acceptWord(keyword)) return true;
  scanner.offset = end;
  return false;
}

function parseOperand(scanner: Scanner, expected: string, hint: string): Ast.Atom {
  scanner.skipTriviaAndNewlines();
  return atAtom(scanner) ? parseAtom(scanner) : failExpecting(scanner, expected, hint);
}

function parseIf(scanner: Scanner): Ast.If {
  const start = scanner.offset;
  const outerChainLength = scanner.beginChain();
  const branches: Ast.Branch[] = [];
  scanner.accept('if');
  do {
    const condition = parseOperand(scanner, 'a condition', CONDITION_USAGE);
    const body = parseOperand(scanner, 'a block after the condition', CONDITION_USAGE);
    branches.push({ condition, body });
  } while (acceptContinuation(scanner, 'elsif'));
  const otherwise = acceptContinuation(scanner, 'else') ? parseElse(scanner) : undefined;
  expectFormEnd(scanner, 'if', branches.at(-1)!.body.kind === 'block' ? IF_USAGE : CONDITION_USAGE);
  scanner.endChain(outerChainLength, branches.length, start, 'branches');
  return { kind: 'if', span: scanner.createSpan(start), branches: compactArray(branches), otherwise };
}

function parseElse(scanner: Scanner): Ast.Atom {
  const start = scanner.offset - 'else'.length;
  const body = parseOperand(scanner, 'a block after `else`', IF_USAGE);
  if (body.kind !== 'word' || body.text !== 'if') return body;
  const span = scanner.createSpan(start);
  const fix = createReplacementFix(span, 'elsif');
  scanner.fail(span, { message: '`else if` is spelled `elsif` in ral', hint: IF_USAGE, fix });
}

function parseCase(scanner: Scanner): Ast.Case {
  const start = scanner.offset;
  scanner.accept('case');
  const scrutinee = parseOperand(scanner, 'a variant after `case`', CASE_USAGE);
  scanner.skipTriviaAndNewlines();
  if (scanner.peek() !== '[') failExpecting(scanner, 'a literal list of `case` arms', CASE_USAGE);
  const armsStart = scanner.offset;
  const arms = new Map<string, Ast.CaseArm>();
  parseBracketed(scanner, () => {
    const arm = parseArm(scanner);
    const earlier = arms.get(arm.tag);
    if (earlier) {
      scanner.fail(arm.span, {
        message: `this \`case\` already has an arm for \`${arm.tag}`,
        related: [{ span: earlier.span, text: 'the first arm' }],
        hint: 'keep one arm for each tag',
      });
    }
    arms.set(arm.tag, arm);
  });
  if (arms.size === 0)
    scanner.fail(scanner.createSpan(armsStart), {
      message: 'a `case` needs at least one arm',
      hint: CASE_USAGE,
    });
  expectFormEnd(scanner, 'case', CASE_USAGE);
  return { kind: 'case', span: scanner.createSpan(start), scrutinee, arms: [...arms.values()] };
}

function parseArm(scanner: Scanner): Ast.CaseArm {
  const start = scanner.offset;
  if (scanner.peek() !== '`') failExpecting(scanner, 'an arm that starts with its tag', ARM_USAGE);
  const tag = readTag(scanner, 'a tag');
  scanner.skipTrivia();
  if (!scanner.accept(':')) failExpecting(scanner, '`:` after the tag', CASE_USAGE);
  const body = parseOperand(scanner, 'the body of the arm', CASE_USAGE);
  return { tag, span: scanner.createSpan(start), body };
}

function parseScopeForm(scanner: Scanner, keyword: Ast.ScopeKeyword): Ast.ScopeForm {
  const start = scanner.offset;
  scanner.accept(keyword);
  const operands = SCOPE_OPERANDS[keyword].map((operand) => {
    scanner.skipTrivia();
    const foreignWordHint = FOREIGN_WORDS.get(scanner.peekWord());
    return atAtom(scanner) && !foreignWordHint
      ? parseAtom(scanner)
      : failExpecting(
          scanner,
          `the \`${operand}\` of \`${keyword}\``,
          foreignWordHint ?? describeScopeForm(keyword),
        );
  });
  if (keyword === 'guard') rejectThirdOperand(scanner);
  const redirects: Ast.Redirect[] = [];
  while (advanceInStage(scanner)) {
    if (atRedirect(scanner)) redirects.push(parseRedirect(scanner));
    else expectFormEnd(scanner, keyword, describeScopeForm(keyword));
  }
  const span = scanner.createSpan(start);
  return { kind: 'scope', span, keyword, operands, redirects: compactArray(redirects) };
}

function describeScopeForm(keyword: Ast.ScopeKeyword): string {
  return `write \`${keyword} ${SCOPE_OPERANDS[keyword].join(' ')}\`, starting each part on the line where the last one ends`;
}

function rejectThirdOperand(scanner: Scanner): void {
  const end = scanner.offset;
  if (advanceInStage(scanner) && (scanner.at('{') || scanner.at('$'))) {
    scanner.fail(scanner.getLookaheadSpan(1), {
      message: describeLaterFeature('`guard` with three operands'),
      hint: 'acquire the resource first: `let resource = …; guard { body } { release $resource }`',
    });
  }
  scanner.offset = end;
}
