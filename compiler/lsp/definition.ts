import type { Location } from 'vscode-languageserver';
import { toLocation } from './positions.ts';
import { findCursorTarget } from './cursor-target.ts';
import type { Analysis } from './workspace.ts';

export function findDefinition(analysis: Analysis, offset: number): Location | undefined {
  const { node, binder } = findCursorTarget(analysis, offset);
  if (binder) return toLocation(analysis, binder.span);
  if (node.kind !== 'load') return undefined;
  const path = node.module?.file.path ?? node.javaScript?.path;
  if (path === undefined || path.startsWith('node:')) return undefined;
  return toLocation(analysis, { file: { path, text: '' }, start: 0, end: 0 });
}
