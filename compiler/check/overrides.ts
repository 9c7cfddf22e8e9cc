/**
 * Decides what the name of an `overridable` builtin means in a program that declares a handler of that name.
 * Handlers are dynamically scoped, so this needs the inference of the program with each such call as a command.
 */
import type { SourceFile } from '../syntax/diagnostic.ts';
import type { Inference } from './infer/inference.ts';
import type { BuiltinCallTest } from './resolve/context.ts';
import { convertsHandlerResult } from './overridable-calls.ts';

export function createBuiltinCallTest({ overriddenCalls, handlerAnalysis }: Inference): BuiltinCallTest {
  // A file that is sourced twice has two calls at one offset.
  const mayBeHandled = new Map<SourceFile, Map<number, boolean>>();
  for (const { head, point } of overriddenCalls) {
    const { file, start } = head.span;
    const byOffset = mayBeHandled.get(file) ?? new Map<number, boolean>();
    byOffset.set(start, byOffset.get(start) || handlerAnalysis.mayBeHandled(head.text, point));
    mayBeHandled.set(file, byOffset);
  }
  return (builtin, { file, start }) => {
    const isIntercepted = mayBeHandled.get(file)?.get(start);
    if (isIntercepted === false) return true;
    // `undefined` means that the handler is in static scope. Only a result then needs the builtin's conversion.
    return isIntercepted ? builtin.callsNamedHandler === true : convertsHandlerResult(builtin);
  };
}
