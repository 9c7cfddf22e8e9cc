/** Warnings for the library names and the grants of a later edition of ral. */
import type * as Ast from '../../syntax/ast.ts';
import { createReplacementFix, type Diagnostic, type Span } from '../../syntax/diagnostic.ts';
import { describeLaterFeature, LATER_EDITION } from '../../syntax/later-edition.ts';
import { reportDiagnostic, type Context } from './context.ts';

/** The builtins that differ only in name. */
const RENAMED_BUILTINS: ReadonlyMap<string, string> = new Map([
  ['raise', 'fail'],
  ['first-where', 'first'],
  ['posix-quote', 'shell-quote'],
  ['posix-split', 'shell-split'],
  ['ints-to-bytes', 'to-bytes'],
]);

export const LATER_NAME_HINTS: ReadonlyMap<string, string> = new Map([
  ...[...RENAMED_BUILTINS].map(([name, builtin]) => [name, `write \`${builtin}\``] as const),
  ['args', 'write `$ARGS`'],
  ['home', 'write `$ENV[HOME]`'],
  ['user', 'write `$USER`'],
  ['nth', 'index the list: `$items[$index]`'],
  ['maximum', 'write `reduce $max $items`'],
  ['minimum', 'write `reduce $min $items`'],
  ['repeat', "write `intercalate '' !{map { |_| $text } !{range 0 $count}}`"],
  ['from-words', 'to split standard input into words, write `words !{from-string}`'],
  ['ral-quote', 'ralc has only `shell-quote`, which quotes for a POSIX shell'],
  ['extension', "write `get-extension`, which returns a String such as '.gz', or ''"],
  ['abbreviate-home', 'write `re-replace "^!{re-escape $ENV[HOME]}/" \'~/\' $path`'],
  ['from-json-at', 'decode the document and index it: `!{from-json < $file}[items][0]`'],
  ['gather', 'bind each handle and `await` it, or use `par`'],
  ['both', 'write `let left = spawn { … }; let right = spawn { … }`, and `await` each handle'],
  ['first-of', 'write `race [!{spawn { … }}, !{spawn { … }}]`, and read its field `value`'],
  ['first-settled', 'test each handle with `is-done`, or use `race`, which cancels the other workers'],
  ['workers', 'ralc has no list of workers: keep the handles that `spawn` returns'],
  ['commands', "write `filter { |child| $[$child[kind] == 'command'] } $report[children]`"],
  ['succeeded', 'write `$[$report[status] == 0]`'],
]);

export const GRANT_HINT =
  "write a grant without tags: `[exec: [git: allow, curl: deny], fs: [read: ['cwd:']], net: false]`";

function createLaterEditionWarning(
  span: Span,
  details: Omit<Diagnostic, 'severity' | 'code' | 'span'>,
): Diagnostic {
  return { severity: 'warning', code: 'W0112', span, ...details };
}

/** Returns a note for the unbound variable `name`, if the later edition has a function of that name. */
export function describeLaterName(name: string): string | undefined {
  const hint = LATER_NAME_HINTS.get(name);
  return hint && `\`${name}\` is a function in ${LATER_EDITION}; in ralc, ${hint}`;
}

/** Returns a warning if the unbound `head` is a name of the later edition. It may also be a program. */
export function findLaterNameWarning({ text, span }: Ast.Word): Diagnostic | undefined {
  const hint = LATER_NAME_HINTS.get(text);
  if (hint === undefined) return undefined;
  const builtin = RENAMED_BUILTINS.get(text);
  return createLaterEditionWarning(span, {
    message: describeLaterFeature(`\`${text}\``),
    note: `here it runs a program of that name; if that is meant, write \`^${text}\``,
    hint,
    fix: builtin === undefined ? undefined : createReplacementFix(span, builtin),
  });
}

/** Warns about a tag in the `exec` and `fs` policies of a literal grant, which have no static type. */
export function lintGrantTags(context: Context, capabilities: Ast.Atom): void {
  if (capabilities.kind !== 'map') return;
  for (const entry of capabilities.entries) {
    const isPolicy = entry.kind === 'entry' && (entry.key === 'exec' || entry.key === 'fs');
    const tag = isPolicy ? findTag(entry.value) : undefined;
    if (!tag) continue;
    const details = {
      message: describeLaterFeature('a tag in a grant'),
      note: 'this grant fails when it is entered',
      hint: GRANT_HINT,
    };
    reportDiagnostic(context, createLaterEditionWarning(tag.span, details));
  }
}

function findTag(node: Ast.Atom | Ast.Spread | Ast.MapEntry): Ast.Tag | undefined {
  switch (node.kind) {
    case 'tag':
      return node;
    case 'entry':
    case 'spread':
      return findTag(node.value);
    case 'list':
      return node.items.map(findTag).find(Boolean);
    case 'map':
      return node.entries.map(findTag).find(Boolean);
    default:
      return undefined;
  }
}
