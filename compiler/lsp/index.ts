import {
  CodeActionKind,
  DidChangeWatchedFilesNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  type WorkspaceFolder,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { tuneV8 } from '../cli/v8-tuning.ts';
import { getCompletions } from './completion.ts';
import { findDefinition } from './definition.ts';
import { DiagnosticsPublisher } from './diagnostics-publisher.ts';
import { getQuickFixes } from './diagnostics.ts';
import { flattenSymbols, getDocumentSymbols } from './document-symbols.ts';
import { toFilePath } from './editor-sources.ts';
import { getFormattingEdits } from './formatting.ts';
import { getHover } from './hover.ts';
import { getInlayHints } from './inlay-hints.ts';
import { createStdioConnection } from './lifecycle.ts';
import { toOffset } from './positions.ts';
import { getReferenceLocations } from './references.ts';
import { prepareRename, renameBinding } from './rename.ts';
import { getSignatureHelp } from './signature-help.ts';
import { Workspace, type Analysis } from './workspace.ts';

/** The files that a `use` may read. */
const WATCHED_FILES = ['**/*.ral', '**/package.json', '**/*.{js,mjs,cjs,ts,mts,cts}'];

/** What the client has told the server about itself. */
interface ClientState {
  capabilities: ClientCapabilities;
  readonly rootUris: Set<string>;
}

/** Serves the Language Server Protocol on standard input and output, until the client sends `exit`. */
export function startLanguageServer(): void {
  tuneV8();
  const connection = createStdioConnection();
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(documents);
  const client: ClientState = { capabilities: {}, rootUris: new Set() };
  handleInitialization(connection, client);
  handleChanges(connection, client, documents, workspace);
  handleRequests(connection, client, documents, workspace);
  documents.listen(connection);
  connection.listen();
}

function handleInitialization(connection: Connection, client: ClientState): void {
  const addRoots = (roots: readonly Pick<WorkspaceFolder, 'uri'>[]): void => {
    for (const { uri } of roots) client.rootUris.add(uri);
  };
  connection.onInitialize(({ capabilities = {}, workspaceFolders, rootUri }) => {
    client.capabilities = capabilities;
    addRoots(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    return { capabilities: getServerCapabilities(capabilities), serverInfo: { name: 'ralc' } };
  });
  connection.onInitialized(() => {
    const { workspaceFolders, didChangeWatchedFiles } = client.capabilities.workspace ?? {};
    if (workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of removed) client.rootUris.delete(uri);
        addRoots(added);
      });
    }
    if (didChangeWatchedFiles?.dynamicRegistration) {
      connection.client
        .register(DidChangeWatchedFilesNotification.type, {
          watchers: WATCHED_FILES.map((globPattern) => ({ globPattern })),
        })
        .catch((thrown) => connection.console.warn(`cannot watch files: ${String(thrown)}`));
    }
  });
}

function getServerCapabilities({ textDocument }: ClientCapabilities): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    // The protocol allows the options only if the client has `prepareSupport`.
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    documentSymbolProvider: true,
    documentFormattingProvider: true,
    inlayHintProvider: true,
    signatureHelpProvider: { triggerCharacters: [' '] },
    completionProvider: { triggerCharacters: ['$', '['] },
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

function handleChanges(
  connection: Connection,
  client: ClientState,
  documents: TextDocuments<TextDocument>,
  workspace: Workspace,
): void {
  const publisher = new DiagnosticsPublisher(connection, documents, workspace, () => {
    if (!client.capabilities.workspace?.inlayHint?.refreshSupport) return;
    connection.languages.inlayHint
      .refresh()
      .catch((thrown) => connection.console.warn(`cannot refresh inlay hints: ${String(thrown)}`));
  });
  documents.onDidChangeContent(({ document }) => publisher.scheduleChecks(document.uri));
  documents.onDidSave(() => publisher.scheduleChecks());
  documents.onDidClose(({ document }) => {
    void connection.sendDiagnostics({ uri: document.uri, diagnostics: [] });
    publisher.scheduleChecks();
  });
  connection.onDidChangeWatchedFiles(() => publisher.scheduleChecks());
  connection.onShutdown(() => publisher.cancelChecks());
}

function handleRequests(
  connection: Connection,
  client: ClientState,
  documents: TextDocuments<TextDocument>,
  workspace: Workspace,
): void {
  const createDocumentHandler =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      handleRequest: (analysis: Analysis, params: Params) => Result | undefined,
    ) =>
    (params: Params): Result | null => {
      const analysis = workspace.getAnalysis(params.textDocument.uri);
      return (analysis && handleRequest(analysis, params)) ?? null;
    };
  const createPositionHandler = <Params extends TextDocumentPositionParams, Result>(
    handleRequest: (analysis: Analysis, offset: number, params: Params) => Result | undefined,
  ): ((params: Params) => Result | null) =>
    createDocumentHandler((analysis, params: Params) =>
      handleRequest(analysis, toOffset(analysis.file, params.position), params),
    );
  /** Rereads the files first, because a client need not report changes on disk. */
  const createSearchHandler =
    <Params extends TextDocumentPositionParams, Result>(
      handleRequest: (
        analysis: Analysis,
        offset: number,
        rootDirectories: string[],
        params: Params,
      ) => Result | undefined,
    ) =>
    (params: Params): Result | null => {
      workspace.clearCache();
      const rootDirectories = [...client.rootUris].flatMap((uri) => toFilePath(uri) ?? []);
      return createPositionHandler((analysis, offset) =>
        handleRequest(analysis, offset, rootDirectories, params),
      )(params);
    };

  connection.onHover(createPositionHandler(getHover));
  connection.onDefinition(createPositionHandler(findDefinition));
  connection.onCompletion(createPositionHandler(getCompletions));
  connection.onSignatureHelp(createPositionHandler(getSignatureHelp));
  connection.onReferences(createSearchHandler(getReferenceLocations));
  connection.onPrepareRename(createSearchHandler(prepareRename));
  connection.onRenameRequest(createSearchHandler(renameBinding));
  connection.onCodeAction(createDocumentHandler(getQuickFixes));
  connection.languages.inlayHint.on(createDocumentHandler(getInlayHints));
  connection.onDocumentFormatting(({ textDocument }) => {
    const document = documents.get(textDocument.uri);
    return document && getFormattingEdits(document);
  });
  connection.onDocumentSymbol(
    createDocumentHandler((analysis, { textDocument }) => {
      const symbols = getDocumentSymbols(analysis);
      return client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? symbols
        : flattenSymbols(symbols, textDocument.uri);
    }),
  );
}
