/**
 * Commands take an argument list. A handler and `echo` format any value; an external command is subject to
 * the exec gate.
 */
import { BUILTINS } from '../../../runtime/builtins/registry.ts';
import type { Command } from '../core.ts';
import { isValidArgumentType } from '../gate/gate.ts';
import { getProgramHead } from '../resolve/commands.ts';
import { isShellBuiltin } from '../gate/shell-builtins.ts';
import { checkWildcards } from '../gate/wildcards.ts';
import { isEcho } from '../nodes.ts';
import { instantiateScheme } from '../types/schemes.ts';
import { resolveTerm, BYTES_RETURNER, type ComputationType } from '../types/type.ts';
import { isOptional } from '../types/view.ts';
import { inferItem } from './collections.ts';
import type { Handler } from './handler-scope.ts';
import type { Inference } from './inference.ts';

export function inferCommand(inference: Inference, command: Command, isGated = true): ComputationType {
  const { builtin, args } = command;
  const head = getProgramHead(command) ?? command.head;
  const handler = head.kind === 'name' ? inference.handlers.get(head.text) : undefined;
  const isExternal = isGated && !handler && !isEcho(head.text);
  if (isExternal && head.kind === 'name') inference.handlerAnalysis.recordCall(head.text);
  if (isExternal && !builtin && head.kind === 'name' && BUILTINS.has(head.text))
    inference.overriddenCalls.push({ head, point: inference.handlerAnalysis.currentPoint });
  if (isExternal && head.kind === 'name' && !head.hasCaret && isShellBuiltin(head.text))
    inference.shellBuiltinCalls.push({ head, point: inference.handlerAnalysis.currentPoint });
  for (let index = 0; index < args.length; index++) {
    const argument = args[index]!;
    if (isExternal) checkWildcards(inference, head.text, argument);
    if (argument.kind === 'literal') continue;
    const type = inferItem(inference, argument);
    if (!isExternal || argument.kind === 'sourced') continue;
    if (isValidArgumentType(type) && !isOptional(type)) continue;
    // A spread may be empty, so only the run-time guard can reject its elements.
    (argument.kind === 'spread' ? inference.externalSpreads : inference.externalArguments).push({
      head,
      span: argument.span,
      type,
      point: inference.handlerAnalysis.currentPoint,
    });
  }
  const scheme = builtin ? (inference.getBuiltinScheme(builtin) as Handler['scheme']) : handler?.scheme;
  if (!scheme) return BYTES_RETURNER;
  const body = resolveTerm(instantiateScheme(scheme, inference.level).parts[0]);
  return body.kind === 'arrow' ? body.parts[1] : body;
}
