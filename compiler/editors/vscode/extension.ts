/** The VS Code client of `ralc lsp`. */
import { commands, window, workspace, type ExtensionContext, type LogOutputChannel } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';
import { findServerPath } from './server-path.ts';

let client: LanguageClient | undefined;
let lastRestart = Promise.resolve();

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel('ralc', { log: true });
  // Restarts are queued, so that at most one server runs.
  const restartClient = (): Promise<void> =>
    (lastRestart = lastRestart
      .then(async () => {
        await stopClient();
        await startClient(outputChannel);
      })
      .catch((error: unknown) => outputChannel.error(String(error))));
  subscriptions.push(
    outputChannel,
    commands.registerCommand('ral.restartServer', restartClient),
    workspace.onDidGrantWorkspaceTrust(restartClient),
    workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('ral.serverPath') && restartClient(),
    ),
  );
  await restartClient();
}

export async function deactivate(): Promise<void> {
  await lastRestart;
  await stopClient();
}

async function startClient(outputChannel: LogOutputChannel): Promise<void> {
  // The workspace can select the program, through its settings or its `node_modules`.
  if (!workspace.isTrusted) return;
  const configuredPath = workspace.getConfiguration('ral').get('serverPath', '');
  const rootDirectories = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const command = findServerPath(configuredPath, rootDirectories, process.env.PATH ?? '');
  if (command === undefined) {
    void window.showErrorMessage(
      configuredPath === ''
        ? 'Cannot find ralc in node_modules/.bin or on the PATH. Install it, or set ral.serverPath.'
        : `ral.serverPath is '${configuredPath}', which is not an executable file.`,
    );
    return;
  }
  const documentSelector = ['file', 'untitled'].map((scheme) => ({ scheme, language: 'ral' }));
  client = new LanguageClient('ral', 'ralc', { command, args: ['lsp'] }, { documentSelector, outputChannel });
  await client.start();
}

async function stopClient(): Promise<void> {
  const previousClient = client;
  client = undefined;
  if (previousClient?.isRunning()) await previousClient.dispose();
}
