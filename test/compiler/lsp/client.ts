/** A client of a real `ralc lsp` process. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { RALC } from '../../support/processes.ts';

export const CURSOR = '‸';

export function startServer() {
  const server = spawn(process.execPath, [RALC, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const diagnosticListeners = new Map();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) =>
    diagnosticListeners.get(uri)?.(diagnostics),
  );
  connection.listen();

  return {
    server,
    connection,
    exited,

    async initialize(params = {}) {
      const defaults = { processId: null, rootUri: null, capabilities: {} };
      const result = await connection.sendRequest('initialize', { ...defaults, ...params });
      await connection.sendNotification('initialized', {});
      return result;
    },

    /** Returns the exit status and the signal. */
    async stop() {
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      return exited;
    },

    /** Opens a document with the text `markedText`, in which `CURSOR` marks the cursor. */
    openDocument(markedText: string, uri: string) {
      const document = TextDocument.create(uri, 'ral', 1, markedText.replace(CURSOR, ''));
      const position = document.positionAt(markedText.indexOf(CURSOR));
      const textDocument = { uri, languageId: 'ral', version: 1, text: document.getText() };
      connection.sendNotification('textDocument/didOpen', { textDocument });
      return {
        uri,
        getText: (range) => document.getText(range),
        applyEdits: (edits) => TextDocument.applyEdits(document, edits),
        /** Returns the next diagnostics that satisfy `isExpected`. */
        waitForDiagnostics: (isExpected = (_diagnostics) => true) =>
          new Promise((resolve) =>
            diagnosticListeners.set(uri, (diagnostics) => isExpected(diagnostics) && resolve(diagnostics)),
          ),
        sendRequest: (method, extraParams = {}) =>
          connection.sendRequest(`textDocument/${method}`, {
            textDocument: { uri },
            position,
            ...extraParams,
          }),
        replaceRange: (range, text) =>
          connection.sendNotification('textDocument/didChange', {
            textDocument: { uri, version: ++textDocument.version },
            contentChanges: [{ range, text }],
          }),
        close: () => connection.sendNotification('textDocument/didClose', { textDocument: { uri } }),
      };
    },
  };
}
