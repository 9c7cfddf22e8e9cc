import type { MaybePromise } from '../../base/maybe-promise.ts';
import { Exit, toOutcome, appendNote } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getErrorDescription, fs } from '../../os/descriptors.ts';
import { AtomicFileWriter } from '../../os/atomic-file-writer.ts';
import type { WriteOutcome } from '../../core/audit-recorder.ts';
import type { Context } from '../../core/context.ts';
import { maskSecrets } from '../../core/secrets.ts';
import { getBackend } from '../../core/backend.ts';
import { flushOutput } from '../../io/descriptor-sink.ts';
import { createFileSink, type FileSink } from './file-sink.ts';
import { RefCount } from '../../base/ref-count.ts';
import { createFileFailure, type NamedFile } from '../../io/open-file.ts';
import { getFileId } from './same-file.ts';
import { findStage } from '../stage.ts';
import { BufferSink } from '../../io/buffer-sink.ts';
import type { Sink, StandardErrorRoute } from '../../core/streams.ts';

interface StagingFile {
  readonly writer: AtomicFileWriter;
  readonly sink: FileSink;
}

/** The sink of a `>` onto a regular file. It must end with a successful `commit` or with `abort`. */
export class StagedOutput implements Sink {
  readonly fileId: string | undefined;
  #outcome: WriteOutcome = 'aborted';
  /** Whether standard error was redirected to it with `2>&1` or an equivalent. */
  mergesStandardError = false;
  #includesStandardError = false;
  #staging: StagingFile;
  /** The absolute path of `file`, computed before the command can change directory. */
  readonly #path: string;
  readonly #isLink: boolean;
  /** Receives what a `watch` worker writes while the commit is in progress. */
  #lateOutput: BufferSink | undefined = undefined;
  readonly #refCount = new RefCount(() => this.#staging.sink.release());
  readonly retain = this.#refCount.retain;

  constructor(
    private readonly cx: Context,
    readonly file: NamedFile,
    destination: string,
    /** Called last, once. */
    private readonly onClose: (outcome: WriteOutcome) => MaybePromise<void>,
  ) {
    this.fileId = getFileId(destination);
    this.#path = file.path;
    this.#isLink = destination !== file.systemPath;
    this.#staging = this.#createStagingFile(destination);
  }

  get stagedOutput(): this {
    return this;
  }

  get isEmpty(): boolean {
    flushOutput();
    return fs.fstatSync(this.#staging.writer.descriptor).size === 0;
  }

  write(cx: Context, data: string | Uint8Array, at: Site): void {
    (this.#lateOutput ?? this.#staging.sink).write(cx, data, at);
  }

  getChildDescriptor(cx: Context, at: Site): MaybePromise<number> {
    return this.#staging.sink.getChildDescriptor!(cx, at);
  }

  async waitForWrites(cx: Context): Promise<void> {
    try {
      await this.#staging.sink.waitForWrites(cx);
    } catch (thrown) {
      this.#outcome = 'failed';
      throw thrown;
    }
  }

  markStandardError(route: StandardErrorRoute): void {
    this.#includesStandardError = true;
    if (route === 'merged') this.mergesStandardError = true;
  }

  /** Discards the output so far. Uses a new file, since a leftover process may still write to the old one. */
  restart(): void {
    const { writer, sink } = this.#staging;
    this.#staging = this.#createStagingFile(writer.path);
    writer.discardUnlessCommitted();
    sink.release();
  }

  async commit(): Promise<void> {
    flushOutput();
    if (this.#refCount.isShared) this.#lateOutput = new BufferSink();
    try {
      await this.#staging.writer.commit();
      this.#appendToDestination();
    } catch (error) {
      this.#outcome = 'failed';
      this.#lateOutput = undefined;
      throw createFileFailure('write to', this.file, error);
    }
    this.#outcome = 'committed';
    await this.#close();
  }

  /** Leaves the destination unchanged. Returns `thrown`, with a note if the output contained diagnostics. */
  async abort(thrown: unknown): Promise<unknown> {
    try {
      const note = await this.#saveDiagnostics();
      if (note === undefined) return thrown;
      const outcome = toOutcome(thrown);
      if (!(outcome instanceof Exit)) return appendNote(outcome, note);
      this.cx.stderr.write(
        this.cx,
        maskSecrets(`${this.file.name} was not replaced; ${note}\n`, this.cx.run),
        this.file.at,
      );
      return thrown;
    } catch {
      // Standard error is not writable. The remaining outputs must still be aborted.
      return thrown;
    } finally {
      await this.#close();
    }
  }

  /** Saves output that includes standard error as `FILE.failed`, and describes the result. */
  async #saveDiagnostics(): Promise<string | undefined> {
    const { cx, file } = this;
    const { writer } = this.#staging;
    const failedOutputPath = `${this.#path}.failed`;
    const hasDiagnostics = this.#includesStandardError || findStage(cx)?.upstream?.pipesStandardError;
    if (!hasDiagnostics || this.isEmpty) return undefined;
    let recordOutcome: ((outcome: WriteOutcome) => void) | undefined;
    try {
      cx.permissions?.checkWrite(cx, failedOutputPath, file.at);
      recordOutcome = cx.auditRecorder?.observeWrite(cx, failedOutputPath, 'write', file.at);
      // `writer.path` stays valid if the command moves the directory, but is that of a link's target.
      await writer.saveAs(this.#isLink ? failedOutputPath : `${writer.path}.failed`);
    } catch (error) {
      recordOutcome?.('failed');
      return `the output could not be saved as ${file.name}.failed (${getErrorDescription(error)}); \`>~\` keeps it`;
    }
    recordOutcome?.('committed');
    return `the output is in ${file.name}.failed`;
  }

  /** Sends later output to the destination, which is not the staging file if the commit was a copy. */
  #appendToDestination(): void {
    const { cx, file } = this;
    const lateOutput = this.#lateOutput;
    if (!lateOutput) return;
    const sink = createFileSink(cx, fs.openSync(this.#staging.writer.path, 'a'), file);
    this.#staging.sink.release();
    this.#staging = { ...this.#staging, sink };
    this.#lateOutput = undefined;
    sink.write(cx, lateOutput.getBytes(), file.at);
  }

  #createStagingFile(destination: string): StagingFile {
    const { cx, file } = this;
    try {
      const writer = new AtomicFileWriter(destination, () => getBackend(cx.run, file.at));
      return { writer, sink: createFileSink(cx, writer.descriptor, file) };
    } catch (error) {
      throw createFileFailure('write to', file, error);
    }
  }

  async #close(): Promise<void> {
    try {
      this.#staging.writer.discardUnlessCommitted();
      this.#refCount.release();
    } finally {
      await this.onClose(this.#outcome);
    }
  }
}
