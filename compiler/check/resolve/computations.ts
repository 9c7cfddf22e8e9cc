import { getBuiltinByRole } from '../../../runtime/builtins/registry.ts';
import type * as Ast from '../../syntax/ast.ts';
import type { Call, CaseArm, Computation, If, Value } from '../core.ts';
import { resolveCommand, resolveRedirects } from './commands.ts';
import { resolveEach, type Context } from './context.ts';
import { recordHandlerNames } from './handlers.ts';
import { lintGrantTags } from './later-edition.ts';
import { expandDirectoryOption } from './path-literals.ts';
import { resolveSequence } from './sequences.ts';
import { lintShellExpansions } from './shell-expansions.ts';
import { applyValue, resolveForce, resolveThunk, resolveValue } from './values.ts';

export function resolveComputation(context: Context, node: Ast.Computation): Computation {
  const { span } = node;
  switch (node.kind) {
    case 'invalid':
      return node;
    case 'command':
      return resolveCommand(context, node);
    case 'return': {
      if (node.value) lintShellExpansions(context, node.value, span);
      const value: Value = node.value
        ? resolveValue(context, node.value)
        : { kind: 'literal', span, value: null };
      return { kind: 'return', span, value };
    }
    case 'pipeline':
      return {
        kind: 'pipeline',
        span,
        stages: resolveEach(node.stages, context, resolveComputation),
      };
    case 'chain':
      return { kind: 'chain', span, arms: resolveEach(node.arms, context, resolveComputation) };
    case 'background':
      return resolveBackground(context, node);
    case 'if': {
      const branches = resolveEach(node.branches, context, resolveGuardedBranch);
      return {
        kind: 'if',
        span,
        branches,
        otherwise: node.otherwise && resolveBranch(context, node.otherwise),
      };
    }
    case 'case': {
      const scrutinee = resolveValue(context, node.scrutinee);
      return { kind: 'case', span, scrutinee, arms: resolveEach(node.arms, context, resolveArm) };
    }
    case 'scope':
      return resolveScopeForm(context, node);
  }
}

function resolveBackground(context: Context, { span, body }: Ast.Background): Call {
  const ampersand = { file: span.file, start: span.end - 1, end: span.end };
  const thunk = resolveThunk(context, { kind: 'block', span: body.span, parameters: [], statements: [body] });
  return applyValue(span, { kind: 'builtin', span: ampersand, builtin: getBuiltinByRole('background') }, [
    thunk,
  ]);
}

function resolveGuardedBranch(context: Context, { condition, body }: Ast.Branch): If['branches'][number] {
  lintShellExpansions(context, condition, condition.span);
  return { condition: resolveValue(context, condition), body: resolveBranch(context, body) };
}

function resolveBranch(context: Context, body: Ast.Atom): Computation {
  return body.kind === 'block' && body.parameters.length === 0
    ? resolveSequence(context, body.statements, body.span)
    : resolveForce(context, body, body.span);
}

function resolveArm(context: Context, { tag, span, body }: Ast.CaseArm): CaseArm {
  if (body.kind === 'block' && body.parameters.length === 1) {
    const thunk = resolveThunk(context, body);
    return { tag, span, pattern: thunk.parameters[0]!, body: thunk.body };
  }
  // The binder is synthetic, so its span is empty.
  const emptySpan = { file: span.file, start: body.span.start, end: body.span.start };
  const binder = { name: 'payload', span: emptySpan, doc: undefined };
  const call = applyValue(body.span, resolveValue(context, body), [
    { kind: 'variable', span: body.span, binder },
  ]);
  return { tag, span, pattern: { kind: 'name', span: emptySpan, binder }, body: call };
}

function resolveScopeForm(context: Context, node: Ast.ScopeForm): Computation {
  const { keyword: kind, span, operands } = node;
  lintShellExpansions(context, operands[0]!, operands[0]!.span);
  const first = resolveValue(context, operands[0]!);
  if (kind === 'audit')
    return { kind, span, body: first, redirects: resolveRedirects(context, node.redirects) };
  if (kind === 'within') recordHandlerNames(context, first);
  const second = resolveValue(context, operands[1]!);
  const redirects = resolveRedirects(context, node.redirects);
  switch (kind) {
    case 'try':
      return { kind, span, body: first, handler: second, redirects };
    case 'guard':
      return { kind, span, body: first, cleanup: second, redirects };
    case 'within':
      return { kind, span, options: expandDirectoryOption(context, first), body: second, redirects };
    case 'grant':
      lintGrantTags(context, operands[0]!);
      return { kind, span, capabilities: first, body: second, redirects };
  }
}
