import type { Builtin } from '../../runtime/builtins/builtin.ts';
import type * as core from '../check/core.ts';
import { getProgramHead } from '../check/resolve/commands.ts';
import { lowerArguments } from './collections.ts';
import { STREAM_EFFECTS } from './ir.ts';
import type * as ir from './ir.ts';
import type { Lowering } from './lowering.ts';
import { createCommandSite, createContextCall } from './nodes.ts';

/** Lowers the bare call of a `builtin` that runs the program named by the first argument of `command`. */
export function lowerCommandForm(
  lowering: Lowering,
  command: core.Command,
  builtin: Builtin,
  lowerRedirects: () => ir.Expression,
  cx: ir.Context,
): ir.Expression {
  const { args, redirects, span } = command;
  const program = getProgramHead(command);
  if (program) lowering.commands.add(program.text);
  else lowering.computedCommands.add(span);
  lowering.requireFeatures(...(builtin.requiredFeatures ?? []));
  const operands = [lowerArguments(lowering, args, cx), lowerRedirects()];
  const name = builtin.withRedirects as ir.RuntimeName;
  return createContextCall(name, cx, operands, createCommandSite(span, builtin.name), {
    effects: STREAM_EFFECTS,
    callsEscaped: lowering.features.has('handlers'),
    requiresYielding: redirects.length > 0,
  });
}
