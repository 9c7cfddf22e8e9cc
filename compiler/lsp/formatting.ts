import type { TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { formatSource } from '../format/index.ts';

/** Returns no edit if `document` is already formatted, or has a syntax error, which its diagnostics show. */
export function getFormattingEdits(document: TextDocument): TextEdit[] {
  const text = document.getText();
  const { output = text } = formatSource(document.uri, text);
  const range = { start: document.positionAt(0), end: document.positionAt(text.length) };
  return output === text ? [] : [{ range, newText: output }];
}
