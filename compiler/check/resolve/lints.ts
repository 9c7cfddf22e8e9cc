/** Lints for valid ral that looks like bash or JavaScript but behaves differently. */
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import { getSourceText, isError, type Diagnostic } from '../../syntax/diagnostic.ts';
import type * as Ast from '../../syntax/ast.ts';
import { createSyntaxError } from '../../syntax/errors.ts';
import { matchForeignAssignment, FOREIGN_WORDS } from '../../syntax/foreign-syntax.ts';
import { isShellBuiltin } from '../gate/shell-builtins.ts';
import { reportDiagnostic, type Context, type Resolution } from './context.ts';
import { findLaterNameWarning } from './later-edition.ts';
import { createForeignSyntaxWarning, createNearNameWarning } from './messages.ts';
import { lintShellExpansions } from './shell-expansions.ts';

/** Lints `command`, whose bare `head` is unbound. */
export function lintUnboundHead({ resolution }: Context, head: Ast.Word, command: Ast.Command): void {
  const name = head.text;
  const assignment =
    (name === 'export' || name.includes('=')) && matchForeignAssignment(getSourceText(command.span));
  if (assignment) {
    resolution.pendingLints.push({ name, diagnostic: createSyntaxError(command.span, assignment) });
    return;
  }
  const hint = FOREIGN_WORDS.get(name) ?? getMisplacedValueHint(name, command.args[0]);
  if (hint === undefined || isShellBuiltin(name)) return;
  const message = `\`${name}\` is a command here, so ral will look for a program of that name`;
  resolution.pendingLints.push({
    name,
    diagnostic: createForeignSyntaxWarning(head.span, { message, hint }),
  });
}

function getMisplacedValueHint(
  name: string,
  first: Ast.Command['args'][number] | undefined,
): string | undefined {
  if (first?.kind === 'word' && first.text === '=') return `write \`let ${name} = …\``;
  return /^[\d.]+$/.test(name) ? `for a String, write '${name}'` : undefined;
}

/** Returns the pending lints whose command has no handler. Call it after the whole program is resolved. */
export function getUnhandledLints({
  pendingLints,
  handledNames,
  hasUnknownHandlers,
}: Resolution): Diagnostic[] {
  return pendingLints
    .filter(({ name }) => !handledNames.has(name))
    .map(({ diagnostic }) =>
      hasUnknownHandlers && isError(diagnostic) ? downgradeToWarning(diagnostic) : diagnostic,
    );
}

function downgradeToWarning({ span, message, note, hint }: Diagnostic): Diagnostic {
  return createForeignSyntaxWarning(span, { message, note, hint });
}

export function lintArguments(context: Context, { span, head, args }: Ast.Command): void {
  const last = args[args.length - 1];
  if (last?.kind === 'word' && last.text.endsWith('\\') && span.file.text[last.span.end] === '\n') {
    const backslash = { ...last.span, start: last.span.end - 1 };
    const message = 'this backslash is part of the word, so it does not continue the line';
    const hint = 'put a space before it, or quote the word';
    const fix = { title: 'Continue the line', span: backslash, replacement: ' \\' };
    reportDiagnostic(context, createForeignSyntaxWarning(backslash, { message, hint, fix }));
  }
  if (last?.kind === 'word' && /^-\d+$/.test(last.text) && isExitBuiltin(head)) {
    const message = 'every negative exit status becomes 255 in ral';
    reportDiagnostic(context, createForeignSyntaxWarning(last.span, { message, hint: 'write `exit 1`' }));
  }
  lintShellExpansions(context, head, span);
  for (let index = 0; index < args.length; index++) lintShellExpansions(context, args[index]!, span);
}

/** Whether `head` names a builtin whose argument is the program's exit status, and not a command line. */
function isExitBuiltin(head: Ast.Command['head']): boolean {
  const builtin = head.kind === 'word' ? BUILTINS.get(head.text) : undefined;
  return builtin?.requiredFeatures?.includes('exit') === true && !builtin.commandForm;
}

/**
 * Returns the name for which the unbound `head` may be a typo. Warns if that is a function or a hyphenated
 * builtin, whose names few programs resemble. A name of ral's later edition gets its own warning instead.
 */
export function lintNearName({ resolution, scope }: Context, head: Ast.Word): string | undefined {
  const { text: name } = head;
  const nearFunction = scope.findNearFunction(name);
  const laterNameWarning = findLaterNameWarning(head);
  if (laterNameWarning) {
    resolution.pendingLints.push({ name, diagnostic: laterNameWarning });
    return nearFunction;
  }
  const nearName = nearFunction ?? scope.nearNames.findStandardName(name);
  if (
    nearName !== undefined &&
    (nearFunction !== undefined || (nearName.includes('-') && BUILTINS.has(nearName)))
  )
    resolution.pendingLints.push({ name, diagnostic: createNearNameWarning(head, nearName) });
  return nearName;
}
