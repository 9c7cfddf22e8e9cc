/** Lowers commands, redirects and pipelines. */
import type { Site } from '../../runtime/base/site.ts';
import { UTILITIES } from '../../runtime/builtins/utilities/catalog.ts';
import type * as core from '../check/core.ts';
import { isEcho } from '../check/nodes.ts';
import { wrapInAudit } from './builtins.ts';
import { lowerArguments } from './collections.ts';
import { lowerCommandForm } from './command-forms.ts';
import { lowerComputation } from './computations.ts';
import { getConnection } from './connections.ts';
import { Effect, STREAM_EFFECTS } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import {
  createArray,
  createBlock,
  createBody,
  createConstant,
  createContextCall,
  createPureCall,
  createCommandSite,
  type CallProperties,
} from './nodes.ts';
import { emitStatusUpdate } from './status.ts';
import { hoistOperands, lowerValue } from './values.ts';

/** Records that the program installs a handler for `name`, which is `undefined` if it is not a literal. */
export function recordHandler(lowering: Lowering, name: string | undefined): void {
  lowering.requireFeatures('handlers');
  if (name === undefined || isEcho(name)) lowering.requireFeatures('echo-handler');
}

export function lowerCommand(lowering: Lowering, command: core.Command, cx: ir.Context): ir.Expression {
  const { head, builtin, args, redirects, span } = command;
  if (builtin)
    return lowerCommandForm(
      lowering,
      command,
      builtin,
      () => lowerRedirects(lowering, command, cx, head.text),
      cx,
    );
  const site = { ...createCommandSite(span, head.text), nearName: command.nearName };
  const callsEcho = isEcho(head.text);
  const mayBeHandled = head.kind === 'name' && lowering.features.has(callsEcho ? 'echo-handler' : 'handlers');
  if (callsEcho && !mayBeHandled) {
    return lowerWithRedirects(
      lowering,
      command,
      args,
      cx,
      (inner) => lowerEcho(lowering, args, inner, site),
      'echo',
    );
  }
  if (!callsEcho) lowering.commands.add(head.text);
  const utility = head.kind === 'name' && !head.hasCaret ? UTILITIES.get(head.text) : undefined;
  const operands = [
    utility ? createPureCall(utility.implementation as ir.RuntimeName, []) : createConstant(head.text),
    lowerArguments(lowering, args, cx),
    lowerRedirects(lowering, command, cx, head.text),
  ];
  const dispatch = utility ? 'dispatchUtility' : 'dispatchCommand';
  const run = utility ? 'runUtility' : 'runExternal';
  return createContextCall(mayBeHandled ? dispatch : run, cx, operands, site, {
    effects: STREAM_EFFECTS,
    callsEscaped: mayBeHandled,
    requiresYielding: redirects.length > 0,
  });
}

function lowerEcho(
  lowering: Lowering,
  args: core.Command['args'],
  cx: ir.Context,
  site: Site,
): ir.Expression {
  const properties = { effects: Effect.Writes };
  const argumentList = lowerArguments(lowering, args, cx);
  if (argumentList.spliced?.size === 0 && !lowering.features.has('audit')) {
    const parts = argumentList.items
      .flatMap((argument) => [createConstant(' '), createPureCall('formatValue', [argument])])
      .slice(1);
    const line: ir.Template = { kind: 'template', parts: [...parts, createConstant('\n')], site };
    return emitStatusUpdate(
      lowering,
      'zero',
      createContextCall('printText', cx, [line], site, properties),
      cx,
    );
  }
  const createEchoCall = (operands: readonly ir.Expression[], inner: ir.Context): ir.Expression =>
    createContextCall('echo', inner, operands, site, properties);
  return emitStatusUpdate(
    lowering,
    'zero',
    wrapInAudit(lowering, [argumentList], cx, site, createEchoCall, ([shared]) => shared!),
    cx,
  );
}

export function lowerPipeline(
  lowering: Lowering,
  { stages, span }: core.Pipeline,
  cx: ir.Context,
): ir.Expression {
  const bodies = stages.map((stage) =>
    createBody(stage.span, (inner) => lowerComputation(lowering, stage, inner)),
  );
  return createContextCall('runPipeline', cx, [createArray(bodies)], span, {
    effects: STREAM_EFFECTS,
    requiresYielding: true,
  });
}

/** Lowers `node` under its redirects. `operands` are evaluated first, outside the redirects. */
export function lowerWithRedirects(
  lowering: Lowering,
  node: core.Computation & core.Redirectable,
  operands: readonly (core.Value | core.Spread)[],
  cx: ir.Context,
  lowerBody: (cx: ir.Context) => ir.Expression,
  command?: string,
): ir.Expression {
  const { redirects, span } = node;
  if (redirects.length === 0) return lowerBody(cx);
  const statements = hoistOperands(lowering, operands, cx);
  const descriptions = lowerRedirects(lowering, node, cx, command);
  const redirectedBody = createBody(span, lowerBody);
  const properties: CallProperties = { effects: STREAM_EFFECTS, requiresYielding: true };
  return createBlock(
    statements,
    createContextCall('runWithRedirects', cx, [descriptions, redirectedBody], span, properties),
  );
}

function lowerRedirects(
  lowering: Lowering,
  node: core.Computation & core.Redirectable,
  cx: ir.Context,
  command: string | undefined,
): ir.Expression {
  const endsStage = createConstant(getConnection(lowering, node).endsStage ?? false);
  const redirects = createArray(
    node.redirects.map((redirect) => {
      const site = command === undefined ? redirect.span : createCommandSite(redirect.span, command);
      const fd = createConstant(BigInt(redirect.fd));
      if (redirect.kind === 'duplicate')
        return createPureCall('duplicateOutput', [fd, createConstant(BigInt(redirect.source))], site);
      const target = lowerValue(lowering, redirect.target, cx);
      if (redirect.kind === 'here') return createPureCall('createTextInput', [target], site);
      if (redirect.kind === 'read') return createPureCall('createFileInput', [fd, target], site);
      // Standard error is written incrementally, not atomically when the command ends.
      const mode = redirect.kind === 'write' && redirect.fd === 2 ? 'stream' : redirect.kind;
      if (mode !== 'write')
        return createPureCall('createDirectFileOutput', [fd, createConstant(mode), target], site);
      lowering.requireFeatures('atomic-write');
      return createPureCall('createAtomicFileOutput', [fd, target, endsStage], site);
    }),
  );
  return redirectsBothOutputsToFiles(node) ? createPureCall('pairFileOutputs', [redirects]) : redirects;
}

/** Whether `redirects` has exactly two output redirects: descriptors 1 and 2, each to a file. */
function redirectsBothOutputsToFiles({ redirects }: core.Redirectable): boolean {
  const outputs = redirects.filter(({ kind }) => kind !== 'read' && kind !== 'here');
  const isRedirectedToFile = (fd: number): boolean =>
    outputs.some((output) => output.fd === fd && output.kind !== 'duplicate');
  return outputs.length === 2 && isRedirectedToFile(1) && isRedirectedToFile(2);
}
