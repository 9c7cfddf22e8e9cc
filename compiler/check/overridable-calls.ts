/** Finds the calls of `overridable` builtins, for the handlers that the compiler cannot see. */
import type { Builtin } from '../../runtime/builtins/builtin.ts';
import type { Program } from './core.ts';
import { listProgramNodes, type Node } from './tree.ts';
import { getBuiltinSignature } from './types/notation.ts';

export function convertsHandlerResult(builtin: Builtin): boolean {
  return builtin.callsNamedHandler === true && getBuiltinSignature(builtin).resultKind !== 'Unit';
}

/** Returns the `overridable` builtin of which `node` is a bare call, if any. */
export function findOverridableCallee(node: Node): Builtin | undefined {
  if (node.kind !== 'call' || !node.bare || node.callee.kind !== 'builtin') return undefined;
  return node.callee.builtin.overridable && node.callee.builtin;
}

/** Returns the names of the builtins that `program` calls even if a host has a handler for them. */
export function listUnmockableNames(program: Program): string[] {
  return listOverridableNames(program, (builtin) => !callsHostHandler(builtin));
}

/** Returns the names of the builtins that `program` uses, and that a host's handler replaces. */
export function listMockableNames(program: Program): string[] {
  return listOverridableNames(program, callsHostHandler);
}

function callsHostHandler({ callsNamedHandler, commandForm }: Builtin): boolean {
  return callsNamedHandler === true || commandForm !== undefined;
}

function listOverridableNames({ entry }: Program, isSelected: (builtin: Builtin) => boolean): string[] {
  const names = new Set<string>();
  for (const node of listProgramNodes(entry)) {
    const builtin = node.kind === 'builtin' || node.kind === 'command' ? node.builtin : undefined;
    if (builtin?.overridable && isSelected(builtin)) names.add(builtin.name);
  }
  return [...names];
}
