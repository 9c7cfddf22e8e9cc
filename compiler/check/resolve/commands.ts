/** Resolves a command to an application or an argument-list command, depending on its head (§6.2, §6.3). */
import { isCommandPath } from '../../../runtime/base/command-path.ts';
import type { Builtin } from '../../../runtime/builtins/builtin.ts';
import { getBuiltinByRole } from '../../../runtime/builtins/registry.ts';
import type * as Ast from '../../syntax/ast.ts';
import { createSyntaxError } from '../../syntax/errors.ts';
import { FOR_IN_ERROR } from '../../syntax/foreign-syntax.ts';
import { isName, getWordValue } from '../../syntax/words.ts';
import type { Call, Command, Computation, Literal, Redirect, Spread, Value } from '../core.ts';
import { getBoundValue } from '../nodes.ts';
import { resolveEach, reportDiagnostic, type Context } from './context.ts';
import { lintArguments, lintNearName, lintUnboundHead } from './lints.ts';
import { recordAliasName } from './handlers.ts';
import { resolveLoad } from './modules.ts';
import { lookUpName } from './names.ts';
import { expandPathArguments, expandPathLiteral } from './path-literals.ts';
import { lintShellExpansions } from './shell-expansions.ts';
import { applyValue, resolveItem, resolveValue } from './values.ts';

export function resolveCommand(context: Context, node: Ast.Command): Computation {
  const { head, span, args } = node;
  lintArguments(context, node);
  const isAlone = args.length === 0 && node.redirects.length === 0;
  if (head.kind === 'caret')
    return createCommand(context, node, { kind: 'name', span: head.span, text: head.text, hasCaret: true });
  if (head.kind === 'tilde')
    return createCommand(context, node, { kind: 'path', span: head.span, text: head.text });
  if (head.kind === 'word' && isCommandName(head, node)) return resolveBareHead(context, node, head);
  if (isAlone && head.kind !== 'force')
    return { kind: 'return', span, value: resolveValue(context, head), isImplicit: true };
  const callee = resolveValue(context, head.kind === 'force' && args.length === 0 ? head.operand : head);
  return applyValue(
    span,
    callee,
    expandPathArguments(context, callee, resolveArguments(context, node, callee)),
    resolveRedirects(context, node.redirects),
  );
}

/**
 * A number or a constant is a value head (§17.1), except with only redirects, as in `true > file`, where it
 * names a program.
 */
function isCommandName({ text }: Ast.Word, { args, redirects }: Ast.Command): boolean {
  return typeof getWordValue(text) === 'string' || (args.length === 0 && redirects.length > 0);
}

function resolveBareHead(context: Context, node: Ast.Command, head: Ast.Word): Computation {
  const { text: name } = head;
  const { span } = node;
  if (name.includes('/')) {
    if (/^\w+=|^\/\/$/.test(name)) lintUnboundHead(context, head, node);
    return createCommand(context, node, { kind: 'path', span: head.span, text: name });
  }
  const { value: callee, scopes } = lookUpName(context, name, head.span);
  const builtin = callee?.kind === 'builtin' ? callee.builtin : undefined;
  if (!callee || builtin?.commandForm === 'words') {
    const mayBeSourced = scopes.length > 0 && isName(name);
    if (!mayBeSourced && !builtin) lintUnboundHead(context, head, node);
    const commandHead = { kind: 'name', span: head.span, text: name } as const;
    const plainCommand = createCommand(context, node, commandHead, mayBeSourced);
    const command = builtin ? { ...plainCommand, builtin } : plainCommand;
    if (mayBeSourced) return { kind: 'sourced-call', span, name, scopes, otherwise: command };
    const nearName = builtin ? undefined : lintNearName(context, head);
    return nearName === undefined ? command : { ...command, nearName };
  }
  const args = expandPathArguments(context, callee, resolveArguments(context, node, callee));
  const call: Call = {
    kind: 'call',
    span,
    callee,
    bare: true,
    args,
    redirects: resolveRedirects(context, node.redirects),
  };
  if (builtin?.commandForm === 'list' && scopes.length === 0) return convertListCall(builtin, call) ?? call;
  const special = builtin && resolveSpecialForm(context, builtin, call, node);
  if (special && special.kind !== 'call') return special;
  const otherwise = special ?? call;
  const isStatic =
    scopes.length === 0 || (callee.kind === 'builtin' && callee.builtin.handlerOperation !== undefined);
  return isStatic ? otherwise : { kind: 'sourced-call', span, name, scopes, otherwise };
}

/**
 * Resolves the bare call of a builtin that is a special form. Returns undefined for an ordinary application.
 */
function resolveSpecialForm(
  context: Context,
  builtin: Builtin,
  call: Call,
  node: Ast.Command,
): Computation | undefined {
  const { span, args } = call;
  const first = args[0];
  if (builtin.handlerOperation === 'install') recordAliasName(context, first);
  if (builtin.loadForm && args.length === 1 && first!.kind !== 'spread') {
    return resolveLoad(context, builtin.loadForm, call, first!);
  }
  if (builtin.defaultArgument !== undefined && !first) {
    return { ...call, args: [{ kind: 'literal', span, value: builtin.defaultArgument }] };
  }
  if (builtin.describesBindings && args.length === 1) return explainLocal(context, call, first!);
  return builtin.rejectsForIn ? rejectForIn(context, node) : undefined;
}

/** Returns `call` as a command whose arguments are the items of its list, unless it has other arguments. */
function convertListCall(builtin: Builtin, call: Call): Command | undefined {
  const { span, callee, args, redirects } = call;
  const [list] = args;
  if (!list || list.kind === 'spread' || args.length > 1) return undefined;
  // An application reports a wrong type better. Only a command checks its arguments before it opens a redirect.
  if (list.kind !== 'list' && redirects.length === 0) return undefined;
  return {
    kind: 'command',
    span,
    head: { kind: 'name', span: callee.span, text: builtin.name },
    builtin,
    args: list.kind === 'list' ? list.items : [{ kind: 'spread', span: list.span, value: list }],
    redirects,
  };
}

/** Returns the program that `command` runs, or undefined if that is computed. */
export function getProgramHead({ head, builtin, args: [first] }: Command): Command['head'] | undefined {
  if (!builtin) return head;
  if (first?.kind !== 'literal') return undefined;
  const text = String(first.value);
  return { kind: isCommandPath(text) ? 'path' : 'name', span: first.span, text };
}

/** Reports a syntax error if the arguments start with `NAME in`, as in another shell's `for` loop. */
function rejectForIn(
  context: Context,
  { span, args: [variable, keyword] }: Ast.Command,
): Computation | undefined {
  if (variable?.kind !== 'word' || keyword?.kind !== 'word' || keyword.text !== 'in') return undefined;
  reportDiagnostic(context, createSyntaxError({ ...span, end: keyword.span.end }, FOR_IN_ERROR));
  return { kind: 'invalid', span };
}

/** Compiled code has no binding names, so `explain` of a local binding is expanded at compile time (§14.1). */
function explainLocal({ scope }: Context, call: Call, name: Value | Spread): Call | undefined {
  if (name.kind !== 'literal' || typeof name.value !== 'string' || !scope.peek(name.value)) return undefined;
  const callee = {
    kind: 'builtin',
    span: call.callee.span,
    builtin: getBuiltinByRole('write-line'),
  } as const;
  return { ...call, callee, args: [{ ...name, value: `explain: ${name.value}: local` }] };
}

function resolveArguments(context: Context, { args }: Ast.Command, callee: Value): Call['args'] {
  const fallback = args[2];
  if (callee.kind !== 'builtin' || !callee.builtin.takesMapDefault || fallback?.kind !== 'word')
    return resolveEach(args, context, resolveItem);
  const map = resolveItem(context, args[0]!);
  const resolveArgument = (argument: Ast.Atom | Ast.Spread): Value | Spread =>
    argument === fallback && isEnvironment(map)
      ? { kind: 'literal', span: fallback.span, value: fallback.text }
      : resolveItem(context, argument);
  return [map, ...args.slice(1).map(resolveArgument)];
}

/** Whether `value` is `$ENV`, or a name that is bound to it. */
function isEnvironment(value: Value | Spread): boolean {
  const source = value.kind === 'variable' ? getBoundValue(value.binder) : value;
  const ambient = source?.kind === 'sourced' ? source.otherwise : source;
  return ambient?.kind === 'ambient' && ambient.name === 'ENV';
}

function createCommand(
  context: Context,
  node: Ast.Command,
  head: Command['head'],
  mayBeApplied = false,
): Command {
  const args = resolveEach(
    node.args,
    context,
    mayBeApplied ? resolveSourcedArgument : resolveCommandArgument,
  );
  return {
    kind: 'command',
    span: node.span,
    head,
    args,
    redirects: resolveRedirects(context, node.redirects),
  };
}

/** A command receives a bare word as a verbatim String. */
function resolveCommandArgument(context: Context, argument: Ast.Atom | Ast.Spread): Value | Spread {
  return argument.kind === 'word' ? createBareWord(argument) : resolveItem(context, argument);
}

/**
 * A sourced function may receive `argument` instead of a command, so a bare word keeps its parsed value provided
 * that this formats back to the same text.
 */
function resolveSourcedArgument(context: Context, argument: Ast.Atom | Ast.Spread): Value | Spread {
  if (argument.kind !== 'word') return resolveItem(context, argument);
  const value = getWordValue(argument.text);
  return createBareWord(argument, String(value) === argument.text ? value : argument.text);
}

function createBareWord({ span, text }: Ast.Word, value: Literal['value'] = text): Literal {
  return { kind: 'literal', span, value, isBareWord: true };
}

export function resolveRedirects(context: Context, redirects: readonly Ast.Redirect[]): readonly Redirect[] {
  return resolveEach(redirects, context, resolveRedirect);
}

function resolveRedirect(context: Context, redirect: Ast.Redirect): Redirect {
  if (redirect.kind === 'duplicate') return redirect;
  const { kind, span, fd, target } = redirect;
  lintShellExpansions(context, target, span);
  const value = target.kind === 'word' ? createBareWord(target) : resolveValue(context, target);
  return { kind, span, fd, target: kind === 'here' ? value : expandPathLiteral(context, value, 'path') };
}
