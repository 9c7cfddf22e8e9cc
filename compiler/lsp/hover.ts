import type { Hover } from 'vscode-languageserver';
import { BUILTINS, ECHO } from '../../runtime/builtins/registry.ts';
import { isEcho } from '../check/nodes.ts';
import { showType } from '../check/index.ts';
import { getSourceText, type Span } from '../syntax/diagnostic.ts';
import { FORMS } from '../check/explain/forms.ts';
import { findNameEnd } from '../syntax/words.ts';
import {
  toMarkdown,
  describeAmbient,
  describeBinder,
  describeBuiltin,
  type NameDescription,
} from './descriptions.ts';
import { toRange } from './positions.ts';
import { findCursorTarget } from './cursor-target.ts';
import type { Analysis } from './workspace.ts';

export function getHover(analysis: Analysis, offset: number): Hover | undefined {
  const { node, binder } = findCursorTarget(analysis, offset);
  const { checked } = analysis;
  if (binder) return createHover(node.span, describeBinder(checked, binder));
  switch (node.kind) {
    case 'builtin':
      return createHover(node.span, describeBuiltin(node.builtin));
    case 'ambient':
      return createHover(node.span, describeAmbient(node.name));
    case 'load':
      return createHover(node.span, describeBuiltin(BUILTINS.get(node.form)!));
    case 'command':
      return isEcho(node.head.text) ? createHover(node.head.span, describeBuiltin(ECHO)) : undefined;
    case 'index':
      return createHover(node.span, {
        name: getSourceText(node.span),
        type: showType(checked.getIndexType(node)),
      });
    case 'literal':
      return undefined;
    default:
      return getKeywordHover(node.span, offset);
  }
}

function getKeywordHover({ file, start }: Span, offset: number): Hover | undefined {
  const span = { file, start, end: findNameEnd(file.text, start) };
  const form = offset <= span.end ? FORMS.find(({ name }) => name === getSourceText(span)) : undefined;
  return form && createHover(span, { name: form.usage, type: undefined, doc: form.summary });
}

function createHover(span: Span, { name, type, doc }: NameDescription): Hover {
  const signature = ['```', type === undefined ? name : `${name}: ${type}`, '```'].join('\n');
  const value = doc === undefined ? signature : `${signature}\n\n${doc}`;
  return { range: toRange(span), contents: toMarkdown(value) };
}
