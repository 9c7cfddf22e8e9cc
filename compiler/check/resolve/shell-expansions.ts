/** Lints for `"${name}"` and `"$1"`, which are plain text in ral. */
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import { getSourceText, type Span } from '../../syntax/diagnostic.ts';
import type * as Ast from '../../syntax/ast.ts';
import { EMPTY_ARRAY } from '../../syntax/lists.ts';
import { reportDiagnostic, type Context } from './context.ts';
import { createBracedNameError, createForeignSyntaxWarning } from './messages.ts';
import { isAmbient } from './names.ts';

/** A regex alternation of the names of the builtins that expand references to groups. */
const GROUP_EXPANDERS = [...BUILTINS.values()]
  .flatMap(({ name, expandsGroupReferences }) => (expandsGroupReferences ? [name] : []))
  .join('|');
/** Commands that interpret `$1` and `${name}` themselves. Matches anywhere in the command's text. */
const DOLLAR_INTERPRETERS = new RegExp(
  String.raw`(?:^|[\s/])(?:${GROUP_EXPANDERS}|\w{0,2}sh|[gm]?awk|perl|envsubst)\s`,
);
/** A quick test that most strings fail. */
const MAY_EXPAND = /\$\{|^"\$[\d@]/;
const EXPANSION =
  /(?<![\\$])\$\{(?<name>[A-Za-z_][\w-]*)(?<indexes>(?:\[[\w-]+\])*)(?<modifier>[:#%/.[][^}\s$]*)?\}|(?<=^")\$(?<position>[1-9@])(?="$)/g;

/** Lints the double-quoted strings in `atom`, outside blocks. `command` is the span of the computation. */
export function lintShellExpansions(
  context: Context,
  atom: Ast.Atom | Ast.Spread | Ast.Caret,
  command: Span,
): void {
  switch (atom.kind) {
    case 'literal':
      return lintString(context, atom.span, command);
    case 'interpolation':
      return lintString(context, atom.span, command, atom.parts);
    case 'list':
      for (const item of atom.items) lintShellExpansions(context, item, command);
      return;
    case 'map':
      for (const { value } of atom.entries) lintShellExpansions(context, value, command);
      return;
    case 'spread':
      return lintShellExpansions(context, atom.value, command);
    case 'tag':
      return atom.payload && lintShellExpansions(context, atom.payload, command);
    case 'index':
      return lintShellExpansions(context, atom.key, command);
    case 'expression':
      return lintShellExpansions(context, atom.body, command);
    case 'binary':
      lintShellExpansions(context, atom.left, command);
      return lintShellExpansions(context, atom.right, command);
    default:
      return;
  }
}

function lintString(
  context: Context,
  span: Span,
  command: Span,
  parts: readonly Ast.Atom[] = EMPTY_ARRAY,
): void {
  if (span.file.text[span.start] !== '"') return;
  const text = getSourceText(span);
  if (!MAY_EXPAND.test(text)) return;
  let partIndex = 0;
  let isInterpreted: boolean | undefined;
  for (const match of text.matchAll(EXPANSION)) {
    const { name, indexes, modifier, position } = match.groups!;
    const start = span.start + match.index;
    while (
      partIndex < parts.length &&
      (parts[partIndex]!.kind === 'literal' || parts[partIndex]!.span.end <= start)
    )
      partIndex++;
    // A match inside `!{…}` belongs to another string.
    if (partIndex < parts.length && parts[partIndex]!.span.start <= start) continue;
    const expansion = { file: span.file, start, end: start + match[0].length };
    isInterpreted ??= DOLLAR_INTERPRETERS.test(getSourceText(command));
    const isBound =
      name !== undefined && (context.scope.peek(name) !== undefined || (!isInterpreted && isAmbient(name)));
    if (isBound && !(isInterpreted && definesName(command, name))) {
      const replacement = indexes ? `$${name}${indexes}` : `$(${name})`;
      reportDiagnostic(context, createBracedNameError(expansion, replacement, modifier === undefined));
    } else if (!isInterpreted) {
      const message = `\`${match[0]}\` is plain text in ral`;
      const hint = `write \`${formatRalEquivalent(name, position)}\`, or \`\\$\` to keep the text`;
      reportDiagnostic(context, createForeignSyntaxWarning(expansion, { message, hint }));
    }
  }
}

/** Whether `command` gives its interpreter a variable or a regex group `name`, or may do so in the environment. */
function definesName(command: Span, name: string): boolean {
  const definition = new RegExp(
    `(?<![\\w$-])${name}=|<${name}>|\\b(?:for|read(?: -\\w+)*) ${name}\\b|\\b(?:${GROUP_EXPANDERS}|envsubst)`,
  );
  return definition.test(getSourceText(command));
}

function formatRalEquivalent(name: string | undefined, position: string | undefined): string {
  if (name !== undefined) return name === name.toUpperCase() ? `$ENV[${name}]` : `$(${name})`;
  return position === '@' ? '...$ARGS' : `$ARGS[${Number(position) - 1}]`;
}
