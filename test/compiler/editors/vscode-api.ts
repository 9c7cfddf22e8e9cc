/** A substitute for the module `vscode`, with enough behaviour for the language client to start. */
import { readFileSync } from 'node:fs';

/** Returns a value that can be called, constructed and extended. A property that `members` lacks is another. */
function createStub(members = {}) {
  const target = Object.assign(function () {}, members);
  return new Proxy(target, {
    get: (_, key) =>
      key in target || key === 'then' || typeof key === 'symbol' ? target[key] : createStub(),
    apply: () => createStub(),
  });
}

export function createVsCodeApi(
  declarationsPath: string,
  { directory, text, serverPath = '', isTrusted = true },
) {
  const createUri = (uri) => ({ scheme: 'file', fsPath: uri.slice('file://'.length), toString: () => uri });
  const uri = createUri(`file://${directory}/main.ral`);
  const document = { uri, languageId: 'ral', version: 1, getText: () => text };
  const errorMessages = [];
  const commands = new Map();
  let onDiagnostics;

  const names = readFileSync(declarationsPath, 'utf8').match(/(?<=^\texport (?:class|enum|namespace) )\w+/gm);
  const api = {
    ...Object.fromEntries(names.map((name) => [name, createStub()])),
    version: '1.91.0',
    env: { appName: 'test', language: 'en' },
    EventEmitter: class {
      event = createStub();
      fire = createStub();
      dispose = createStub();
    },
    CancellationTokenSource: class {
      token = { isCancellationRequested: false };
      cancel = createStub();
    },
    Uri: { parse: createUri, file: (path) => createUri(`file://${path}`) },
    commands: createStub({ registerCommand: (name, handler) => commands.set(name, handler) && createStub() }),
    window: createStub({
      activeTextEditor: undefined,
      visibleTextEditors: [],
      tabGroups: createStub({ all: [] }),
      showErrorMessage: async (message) => void errorMessages.push(message),
    }),
    workspace: createStub({
      isTrusted,
      workspaceFolders: [{ name: 'root', uri: createUri(`file://${directory}`) }],
      textDocuments: [document],
      notebookDocuments: [],
      getConfiguration: () => ({ get: (key, fallback) => (key === 'serverPath' ? serverPath : fallback) }),
    }),
    languages: createStub({
      match: () => 1,
      createDiagnosticCollection: () =>
        createStub({ set: (_uri, diagnostics) => onDiagnostics?.(diagnostics) }),
    }),
  };
  const waitForDiagnostics = () => new Promise((resolve) => (onDiagnostics = resolve));
  return { api, commands, errorMessages, waitForDiagnostics };
}
