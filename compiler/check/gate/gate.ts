import { getRuleForType } from '../../shapes/table.ts';
import type { Span } from '../../syntax/diagnostic.ts';
import type { Command } from '../core.ts';
import type { CheckError } from '../errors/type-error.ts';
import { resolveTerm, type Type } from '../types/type.ts';
import { isOptional } from '../types/view.ts';
import type { ProgramPoint, HandlerAnalysis } from './handler-analysis.ts';

/** A non-spread argument of a command that has no handler in static scope. */
export interface ExternalArgument {
  readonly head: Command['head'];
  readonly span: Span;
  readonly type: Type;
  readonly point: ProgramPoint;
}

/** Returns the shape table's hint if `type` has a rejected shape. A type variable is never rejected. */
export function getRejectionHint(type: Type): string | undefined {
  const { kind } = resolveTerm(type);
  return kind === 'variable' ? undefined : getRuleForType(kind).hint;
}

/** Whether the gate accepts `type` under every further substitution. */
export function isValidArgumentType(type: Type): boolean {
  return resolveTerm(type).kind !== 'variable' && getRejectionHint(type) === undefined;
}

/** Whether a handler in ral, which accepts any shape, may receive the argument. */
export function mayBeIntercepted(
  { head, point }: ExternalArgument,
  handlerAnalysis: HandlerAnalysis,
): boolean {
  return head.kind === 'name' && handlerAnalysis.mayBeHandled(head.text, point);
}

/**
 * Reports each of `args` that has a rejected shape: as an error, or as a warning if a handler may intercept
 * the call. An Option passes the gate, and gets a warning.
 */
export function checkExternalArguments(
  args: readonly ExternalArgument[],
  handlerAnalysis: HandlerAnalysis,
): CheckError[] {
  return args.flatMap((argument): CheckError[] => {
    const { head, span, type } = argument;
    const hint = getRejectionHint(type);
    if (hint === undefined)
      return isOptional(type) ? [{ kind: 'option-argument', span, command: head.text }] : [];
    return [
      {
        kind: mayBeIntercepted(argument, handlerAnalysis) ? 'interceptable-argument' : 'invalid-argument',
        span,
        command: head.text,
        type,
        hint,
      },
    ];
  });
}
