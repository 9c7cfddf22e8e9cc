/**
 * Diagnostics for the syntax of bash, JavaScript and later ral, each with its equivalent. The parser applies
 * these rules only to text that it has already rejected, so no pattern here can reject a valid program.
 */
import { createReplacementFix, type Diagnostic } from './diagnostic.ts';
import { createSyntaxError, type SyntaxErrorDetails } from './errors.ts';
import { describeLaterFeature } from './later-edition.ts';
import type { Scanner } from './scanner.ts';
import { isName, quoteString, getWordValue } from './words.ts';

interface ForeignSyntaxRule {
  /** A sticky regex. Its match is the span of the diagnostic. */
  readonly pattern: RegExp;
  readonly message: string;
  readonly hint: string | ((match: RegExpExecArray) => string);
  readonly replacement?: (match: RegExpExecArray) => string | undefined;
}

export const IF_USAGE = 'write `if $condition { … } elsif $other { … } else { … }`';
const TEST_USAGE =
  'a condition is a Bool: `if !{is-file $path} { … }`, `if $[$n > 0] { … }`, `if !{succeeds { cmd }} { … }`';
const LOOP_USAGE = 'write `for $items { |item| … }`';
const WHILE_USAGE =
  'use `for`, `retry`, or a block that calls itself: `let loop = { if $again { …; loop } }`';
const FUNCTION_USAGE = 'write `let name = { |first second| … }`';

export const FOR_IN_ERROR = { message: '`for` takes a list and a callback in ral', hint: LOOP_USAGE };

const PUNCTUATION_RULES: readonly ForeignSyntaxRule[] = [
  {
    pattern: /\(\)/y,
    message: describeLaterFeature('`()` for Unit'),
    hint: 'write `unit`. An empty list is `[]`',
    replacement: () => 'unit',
  },
  {
    pattern: /&&/y,
    message: '`&&` does not join commands in ral',
    hint: 'a failure already stops the script, so write `a; b` or use two lines. For Bools, write `$[$a && $b]`',
    replacement: () => ';',
  },
  {
    pattern: /\|\| *(?:true|:)(?![^\s;}])/y,
    message: '`|| true` does not ignore a failure in ral',
    hint: 'write `attempt { cmd }`',
  },
  {
    pattern: /\|\|/y,
    message: '`||` does not join commands in ral',
    hint: 'write `a ? b` to run b when a fails. For Bools, write `$[$a || $b]`',
    replacement: () => '?',
  },
  { pattern: /&>>?/y, message: 'ral has no `&>` redirect', hint: 'write `cmd > file 2>&1`' },
  {
    pattern: /\|&/y,
    message: 'ral has no `|&` pipe',
    hint: 'write `cmd 2>&1 | next`',
    replacement: () => '2>&1 |',
  },
  {
    pattern: /[<>]\(/y,
    message: 'ral has no process substitution',
    hint: 'use a pipe, or a file: `let path = temp-file; cmd > $path`',
  },
  {
    pattern: /\$\(\((?:([^()\n]*)\)\))?/y,
    message: '`$((…))` is not arithmetic in ral',
    hint: 'write `$[$n + 1]`',
  },
  {
    pattern: /\$\((?:([^()\n]+)\))?/y,
    message: '`$(…)` contains a name in ral, not a command',
    hint: ([, command]) => `to use a command's output, write \`!{${command ?? 'cmd'}}\``,
    replacement: ([, command]) => command && `!{${command}}`,
  },
  {
    pattern: /\$\{([\w-]+)\}/y,
    message: 'ral has no `${…}`',
    hint: ([, name]) => `write \`$(${name})\`, or \`$ENV[${name}]\` for an environment variable`,
    replacement: ([, name]) => (isName(name!) ? `$(${name})` : undefined),
  },
  {
    pattern: /\$\{(?:[^{}\n]*\})?/y,
    message: 'ral has no `${…}` expansions',
    hint: 'use the library: `!{get $ENV NAME default}`, `!{length $x}`, `!{re-replace from to $x}`',
  },
  {
    pattern: /\$0/y,
    message: 'ral has no `$0`',
    hint: "the script's path is `$SCRIPT`",
    replacement: () => '$SCRIPT',
  },
  {
    pattern: /\$([1-9])/y,
    message: 'ral has no positional variables',
    hint: ([, n]) =>
      `the script's arguments are a list, so write \`$ARGS[${Number(n) - 1}]\`. Functions declare parameters: \`{ |name| … }\``,
    replacement: ([, n]) => `$ARGS[${Number(n) - 1}]`,
  },
  {
    pattern: /\$[@*]/y,
    message: 'ral has no `$@` or `$*`',
    hint: "spread the script's arguments: `...$ARGS`",
    replacement: () => '...$ARGS',
  },
  {
    pattern: /\$#/y,
    message: 'ral has no `$#`',
    hint: 'write `!{length $ARGS}`',
    replacement: () => '!{length $ARGS}',
  },
  {
    pattern: /\$\?/y,
    message: 'ral has no `$?`',
    hint: 'write `$STATUS`, or catch the failure: `try { cmd } { |error| echo $error[status] }`',
    replacement: () => '$STATUS',
  },
  {
    pattern: /\$!/y,
    message: 'ral has no `$!`',
    hint: 'keep the handle: `let job = cmd &`, then `await $job`',
  },
  {
    pattern: /\$`/y,
    message: 'ral has no $`…` commands',
    hint: 'write the command by itself, as in `ls -l`',
  },
  { pattern: /\$'/y, message: "ral has no `$'…'` strings", hint: 'double quotes take escapes: "a\\tb\\n"' },
  {
    pattern: /`(?![A-Za-z_])/y,
    message: 'a backtick starts a tag in ral, such as `ok, and runs nothing',
    hint: "to use a command's output, write `!{cmd}`",
  },
  {
    pattern: /<<</y,
    message: 'ral has no `<<<`',
    hint: 'write `cmd << $text`, which adds no newline',
    replacement: () => '<<',
  },
  {
    pattern: /<<-?[ \t]*(?:['"]?[\w.-]+['"]?)/y,
    message: 'ral has no heredocs: `<<` takes a string, after a space',
    hint: `a string may span lines, so write \`cmd << "…"\`, or \`cmd << #'…'#\` for literal text`,
  },
];

const STATEMENT_RULES: readonly ForeignSyntaxRule[] = [
  {
    pattern: /if\b(?=[^\n]*[;\n]\s*then\b)/y,
    message: '`if` takes blocks in ral, with no `then` or `fi`',
    hint: `${IF_USAGE};\n${TEST_USAGE}`,
  },
  {
    pattern: /(?:if +)?\[\[? +[-!$"][^\n,]* \]\]?/y,
    message: 'ral has no `[ … ]` test',
    hint: TEST_USAGE,
  },
  { pattern: /for(?: +\w+ +in\b| *\(\()/y, ...FOR_IN_ERROR },
  { pattern: /(?:while|until)(?= )/y, message: 'ral has no `while` or `until`', hint: WHILE_USAGE },
  {
    pattern: /function +[\w-]+|[\w-]+ *\(\)(?=\s*\{)/y,
    message: 'functions are blocks bound with `let` in ral',
    hint: FUNCTION_USAGE,
  },
  {
    pattern: /case +\S+ +in\b/y,
    message: '`case` chooses by the tag of a variant in ral, not by a text pattern',
    hint: "compare text with `if $[$x == 'a'] { … } elsif !{re-match b.* $x} { … }`",
  },
  {
    pattern: /let +[\w-]+ += +(?:async +)?(?:\([\w, ]*\)|\w+) *=>/y,
    message: 'functions are blocks with parameters in ral',
    hint: FUNCTION_USAGE,
  },
  {
    pattern: /let +[\w-]+ += +\([^$()\n]+\)/y,
    message: 'parentheses do not create a list in ral',
    hint: 'write `[a, b, c]`',
  },
  {
    pattern: /let +[\w-]+ += +\{\s*['"]?\w+['"]?: /y,
    message: 'braces contain commands in ral, and a record is written in brackets',
    hint: "write `[name: 'a', port: 80]`",
  },
  {
    pattern: /(?:let +[\w-]+ += +)?([\w.-]+)\([^\n]*\);?$/my,
    message: 'a call takes no parentheses in ral',
    hint: ([, name]) => `write \`${name} first second\`, and put an inner call in \`!{…}\``,
  },
  {
    pattern: /let +([\w-]+)(?:= ?| =(?=[^\s;]))/y,
    message: '`=` needs a space on each side',
    hint: ([, name]) => `write \`let ${name} = …\``,
    replacement: ([, name]) => `let ${name} = `,
  },
];

function matchForeignSyntax(scanner: Scanner, rules: readonly ForeignSyntaxRule[]): Diagnostic | undefined {
  for (const { pattern, message, hint, replacement } of rules) {
    const match = scanner.match(pattern);
    if (!match) continue;
    const span = scanner.getLookaheadSpan(match[0].length);
    const text = replacement?.(match);
    const fix = text === undefined ? undefined : createReplacementFix(span, text);
    return createSyntaxError(span, { message, hint: typeof hint === 'string' ? hint : hint(match), fix });
  }
  return undefined;
}

/** Returns the diagnostic for foreign punctuation at the current offset, if a rule matches. */
export function matchForeignPunctuation(scanner: Scanner): Diagnostic | undefined {
  return matchForeignSyntax(scanner, PUNCTUATION_RULES);
}

/** Returns the diagnostic for a foreign statement that starts at the current offset, if a rule matches. */
export function matchForeignStatement(scanner: Scanner): Diagnostic | undefined {
  const line = scanner.match(/(?:export +)?\w+\+?=[^\n;]*/y)?.[0].trimEnd();
  const details = line && matchForeignAssignment(line);
  return details
    ? createSyntaxError(scanner.getLookaheadSpan(line.length), details)
    : matchForeignSyntax(scanner, STATEMENT_RULES);
}

/** Returns the error details if the source text `command` has the form `x=1`, `X=1 cmd` or `export X=1`. */
export function matchForeignAssignment(command: string): SyntaxErrorDetails | undefined {
  const match = /^(export\s+)?([A-Za-z_]\w*)(?:\+?=("[^"]*"|'[^']*'|\$\([^)]*\)|\S*)(.*)|$)/s.exec(command);
  if (!match || (!match[1] && match[3] === undefined)) return undefined;
  const [, exported, name, written = `$${name}`, rest = ''] = match;
  const value = translateBashValue(written);
  if (!exported && rest.trim() === '') {
    return { message: 'a name is bound with `let` in ral', hint: `write \`let ${name} = ${value}\`` };
  }
  return {
    message: exported ? 'ral has no `export`' : 'a command takes no `NAME=value` prefix in ral',
    note: 'an environment variable is set for the duration of a block',
    hint: `write \`within [env: [${name}: ${value}]] { ${exported ? '…' : rest.trim()} }\``,
  };
}

function translateBashValue(bashValue: string): string {
  if (/^\$\(.*\)$/s.test(bashValue)) return `!{${bashValue.slice(2, -1)}}`;
  if (/^(?:["']|\$[A-Za-z_]\w*$)/.test(bashValue) || typeof getWordValue(bashValue) !== 'string')
    return bashValue;
  return /[$`(]/.test(bashValue) ? '…' : quoteString(bashValue);
}

/** Maps bash and JavaScript keywords that are not programs to a hint with the ral equivalent. */
export const FOREIGN_WORDS: ReadonlyMap<string, string> = new Map([
  ['then', IF_USAGE],
  ['elif', 'it is spelled `elsif`'],
  ['fi', IF_USAGE],
  ['do', LOOP_USAGE],
  ['while', WHILE_USAGE],
  ['until', WHILE_USAGE],
  ['function', FUNCTION_USAGE],
  ['local', 'write `let name = value`; every binding is local to its block'],
  ['declare', 'write `let name = value`'],
  ['readonly', 'write `let name = value`; no binding can change'],
  ['set', 'ral always stops at a failure, in a pipeline too, and rejects an unbound name'],
  ['trap', 'write `guard { work } { cleanup }`'],
  ['shift', 'write `let [first, ...rest] = $ARGS`'],
  ['const', 'write `let name = value`'],
  ['var', 'write `let name = value`'],
  ['null', 'the equivalent of null is `unit`'],
  ['break', 'choose the items first, with `take-while` or `first`'],
  ['continue', 'choose the items first, with `filter`, or put the rest in an `else`'],
  ['read', 'write `let answer = ask prompt` for the terminal, or `from-line` for standard input'],
  ['wait', 'keep the handle: `let job = cmd &`, then `await $job`'],
  ['catch', 'the handler is the second block of `try`: `try { work } { |error| … }`'],
  ['finally', 'write `guard { work } { cleanup }`'],
  ['.', "write `source 'file.ral'`; a bash file cannot be loaded"],
  ['//', 'a comment starts with `#`'],
  ['pushd', 'write `within [dir: path] { … }`'],
]);
