import type { Connection, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { createYoungCollector } from '../cli/v8-tuning.ts';
import { getDiagnostics } from './diagnostics.ts';
import { CheckerWarmUp } from './warm-up.ts';
import type { Workspace } from './workspace.ts';

/** The delay before an edited document is checked, in which the edits that are already queued are applied. */
const EDIT_DELAY_MS = 2;

/** The idle time before the other open documents are checked, so that they do not delay the next keystroke. */
const IDLE_DELAY_MS = 150;

/** After any change, rechecks every open document, since each may load the changed file. */
export class DiagnosticsPublisher {
  readonly #editedUris = new Set<string>();
  readonly #warmUp = new CheckerWarmUp();
  readonly #collectYoungGeneration = createYoungCollector();
  #staleUris = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly documents: TextDocuments<TextDocument>,
    private readonly workspace: Workspace,
    /** Called after documents that were not edited have been rechecked. */
    private readonly onDependentsChecked: () => void,
  ) {}

  /** Schedules the checks that follow a change: an edit of the document `editedUri`, or any other. */
  scheduleChecks(editedUri?: string): void {
    this.workspace.clearCache();
    this.#collectYoungGeneration();
    this.#staleUris = new Set(this.documents.keys());
    if (editedUri !== undefined) this.#editedUris.add(editedUri);
    this.#startTimer(IDLE_DELAY_MS);
  }

  cancelChecks(): void {
    clearTimeout(this.#timer);
  }

  #startTimer(staleDelay: number): void {
    this.cancelChecks();
    this.#timer = setTimeout(() => this.#checkNext(), this.#editedUris.size > 0 ? EDIT_DELAY_MS : staleDelay);
  }

  /** Checks one document, so that messages are handled between checks. */
  #checkNext(): void {
    const [uri] = [...this.#editedUris, ...this.#staleUris];
    if (uri === undefined) {
      if (this.#warmUp.repeatCheck()) this.#startTimer(0);
      return;
    }
    const isEdited = this.#editedUris.delete(uri);
    this.#staleUris.delete(uri);
    this.#publishDiagnostics(uri);
    if (!isEdited && this.#staleUris.size === 0) this.onDependentsChecked();
    this.#startTimer(isEdited ? IDLE_DELAY_MS : 0);
  }

  #publishDiagnostics(uri: string): void {
    const document = this.documents.get(uri);
    if (!document) return;
    try {
      const analysis = this.workspace.getAnalysis(uri)!;
      this.#warmUp.recordCheck(analysis);
      const diagnostics = getDiagnostics(analysis);
      void this.connection.sendDiagnostics({ uri, version: document.version, diagnostics });
    } catch (thrown) {
      this.connection.console.error(`cannot check ${uri}: ${String(thrown)}`);
    }
  }
}
