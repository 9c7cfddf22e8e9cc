import { SymbolKind, type DocumentSymbol, type SymbolInformation } from 'vscode-languageserver';
import type { Binder } from '../check/core.ts';
import { getTypeView, showType } from '../check/index.ts';
import { getChildren, type Node } from '../check/tree.ts';
import { toRange } from './positions.ts';
import { getDeclaredBinders } from './visible-binders.ts';
import type { Analysis } from './workspace.ts';

/** Returns the names that each `let` binds. Those inside the value of a `let` are its children. */
export function getDocumentSymbols({ checked }: Analysis): DocumentSymbol[] {
  const createSymbol = (binder: Binder, statement: Node): DocumentSymbol => {
    const type = checked.getBinderType(binder);
    const valueKind = getTypeView(type).kind === 'Thunk' ? SymbolKind.Function : SymbolKind.Variable;
    return {
      name: binder.name,
      detail: showType(type),
      kind: checked.getBoundModule(binder) ? SymbolKind.Module : valueKind,
      range: toRange(statement.span),
      selectionRange: toRange(binder.span),
    };
  };
  const listSymbols = (node: Node): DocumentSymbol[] => {
    const children = getChildren(node).flatMap(listSymbols);
    if (node.kind !== 'let' && node.kind !== 'definition') return children;
    const binders = getDeclaredBinders(node.kind === 'let' ? node.pattern : node);
    const symbols = binders.map((binder) => createSymbol(binder, node));
    return symbols.length === 1 ? [{ ...symbols[0]!, children }] : [...symbols, ...children];
  };
  return listSymbols(checked.program.entry.body);
}

/** Converts `symbols` to the form for a client without `hierarchicalDocumentSymbolSupport`. */
export function flattenSymbols(
  symbols: readonly DocumentSymbol[],
  uri: string,
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flattenSymbols(children, uri, name),
  ]);
}
