/** The descriptions of names that hover and completion display. */
import { MarkupKind, type MarkupContent } from 'vscode-languageserver';
import type { Description } from '../../runtime/builtins/builtin.ts';
import type { Ambient, Binder } from '../check/core.ts';
import { showType, type TypeCheckResult } from '../check/index.ts';
import { AMBIENT_DESCRIPTIONS } from '../check/explain/ambients.ts';

export interface NameDescription {
  readonly name: string;
  readonly type: string | undefined;
  /** Markdown. */
  readonly doc?: string | undefined;
}

export function describeAmbient(name: Ambient['name']): NameDescription {
  const { type, summary } = AMBIENT_DESCRIPTIONS.get(name)!;
  return { name, type, doc: summary };
}

export function describeBuiltin({ name, parameters, type, summary, details }: Description): NameDescription {
  const usage = `\`${[name, ...parameters].join(' ')}\``;
  return { name, type, doc: [usage, summary, details].filter(Boolean).join('\n\n') };
}

export function describeBinder(checked: TypeCheckResult, binder: Binder): NameDescription {
  return { name: binder.name, type: showType(checked.getBinderType(binder)), doc: binder.doc };
}

export function toMarkdown(value: string): MarkupContent {
  return { kind: MarkupKind.Markdown, value };
}
