/** The warnings that explain why a public binding is not a named export. */
import type * as core from '../../check/core.ts';
import { formatList, MAX_LIST_LENGTH } from '../../check/errors/message-format.ts';
import { isPublicName } from '../../check/nodes.ts';
import { Effect } from '../../lower/ir.ts';
import type * as ir from '../../lower/ir.ts';
import type { Diagnostic } from '../../syntax/diagnostic.ts';
import type { Deferral } from './pure-bindings.ts';
import type { Reachability } from './reachability.ts';
import { getUnrepeatableReason, UNREPEATABLE_QUERY, type ShellSetup } from './shell-setup.ts';

/** Returns one warning for all the public binders of `bindings` that `deferrals` has, or none. */
export function findOmittedBindings(
  bindings: ReadonlyMap<core.Binder, ir.Variable>,
  deferrals: ReadonlyMap<ir.Variable, Deferral>,
  reachability: Reachability,
): Diagnostic[] {
  const omitted = [...bindings]
    .filter(([{ name }, variable]) => isPublicName(name) && deferrals.has(variable))
    .map(([binder, variable]) => ({ binder, variable, isFunction: variable.definition !== undefined }))
    // A caller is more likely to import a function, so functions are the last to be left out.
    .sort((a, b) => Number(b.isFunction) - Number(a.isFunction) || a.binder.span.start - b.binder.span.start);
  if (omitted.length === 0) return [];

  const binders = new Map([...bindings].map(([binder, variable]) => [variable, binder]));
  const findCause = reachability.createFinder(UNREPEATABLE_QUERY);
  const explainOmission = (variable: ir.Variable): string => {
    let deferral = deferrals.get(variable)!;
    let source: core.Binder | undefined;
    for (; deferral.dependency; deferral = deferrals.get(deferral.dependency)!)
      source = binders.get(deferral.dependency) ?? source;
    const cause = findCause(deferral.statement);
    const reason = cause ? getUnrepeatableReason(cause)! : describeEffects(deferral.effects);
    return source ? `depends on '${source.name}', which ${reason}` : `needs a statement that ${reason}`;
  };

  const [first, ...others] = omitted.slice(0, MAX_LIST_LENGTH).map(({ binder, variable }) => ({
    span: binder.span,
    text: `'${binder.name}' ${explainOmission(variable)}`,
  }));
  const names = omitted.map(({ binder }) => `'${binder.name}'`);
  return [
    {
      severity: 'warning',
      code: 'W0131',
      span: first!.span,
      label: first!.text,
      related: others,
      message: `${formatList(names)} ${describeOmission(omitted.length)}`,
      note: 'an import runs no command and reads nothing, so only the `bindings` of the default export have these',
      hint: 'make the value a block, or move its `let` into the function that reads it; a name that starts with `_` is private',
    },
  ];
}

function describeEffects(effects: ir.Effects): string {
  if (effects & Effect.ChangesShell) return 'changes the directory or the aliases';
  if (effects & Effect.Writes) return 'writes output';
  return effects & Effect.Reads
    ? 'reads a file, the environment or other run-time state'
    : 'makes a recursive call';
}

export function createShellSetupWarning(
  omitted: readonly core.Binder[],
  { change, cause, reason }: NonNullable<ShellSetup['blocker']>,
): Diagnostic {
  const names = omitted.map(({ name }) => `'${name}'`).join(', ');
  const span = change.site!;
  return {
    severity: 'warning',
    code: 'W0130',
    span,
    message: `${names} ${describeOmission(omitted.length)}: a call cannot repeat this top-level \`${span.command}\``,
    related: cause.site && cause !== change ? [{ span: cause.site, text: `this ${reason}` }] : [],
    note: `a call first repeats the top-level statements that change the directory, the aliases or the masked secrets, but one of them ${reason}`,
    hint: 'use `within` in the function instead, or take the function from the `bindings` of the default export',
  };
}

function describeOmission(nameCount: number): string {
  return nameCount === 1 ? 'is not a named export' : 'are not named exports';
}
