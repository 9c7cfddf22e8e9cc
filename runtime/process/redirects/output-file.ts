import { isSuccessfulExit } from '../../base/failure.ts';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import { findReplaceableFile } from '../../os/replaceable-file.ts';
import { fs } from '../../os/descriptors.ts';
import type { WriteMode, WriteOutcome } from '../../core/audit-recorder.ts';
import type { Context } from '../../core/context.ts';
import type { Value } from '../../values/value.ts';
import { createFileSink, type FileSink } from './file-sink.ts';
import { openFile, getStandardStreamNumber, type NamedFile } from '../../io/open-file.ts';
import { findSinkOfFile, getFileId, isUpstreamErrorFile } from './same-file.ts';
import { interceptSignals } from '../signals.ts';
import { commitOutputs, findStage, type Stage } from '../stage.ts';
import { StagedOutput } from './staged-output.ts';
import type { Sink } from '../../core/streams.ts';

export type Writer = (sink: Sink) => MaybePromise<Value>;

/** Runs `writer` with a sink that writes directly to `file`, on behalf of descriptor `fd`. */
export async function writeInPlace(
  cx: Context,
  file: NamedFile,
  fd: number,
  mode: WriteMode,
  writer: Writer,
): Promise<Value> {
  const recordOutcome = authorizeWrite(cx, file, mode);
  let outcome: WriteOutcome = 'failed';
  const observedWriter: Writer = async (sink) => {
    try {
      return await writer(sink);
    } catch (thrown) {
      outcome = isSuccessfulExit(thrown) ? 'committed' : 'aborted';
      throw thrown;
    }
  };
  try {
    const openSink = findOpenSink(cx, file, fd, mode);
    const value = await (openSink
      ? observedWriter(openSink)
      : openAndWrite(cx, file, fd, mode, observedWriter));
    outcome = 'committed';
    return value;
  } finally {
    recordOutcome?.(outcome);
  }
}

/**
 * Runs `writer` with a sink whose output replaces `file` on success. If `endsStage` is set, that is the
 * success of the pipeline. A file that cannot be replaced, such as a device, is written in place.
 */
export async function writeAtomically(
  cx: Context,
  file: NamedFile,
  endsStage: boolean,
  writer: Writer,
): Promise<Value> {
  const isOpen = findOpenSink(cx, file, 1, 'write') !== undefined || isUpstreamErrorFile(cx, file);
  const destination = isOpen ? undefined : findReplaceableFile(file.systemPath);
  if (destination === undefined) return writeInPlace(cx, file, 1, 'write', writer);
  const recordOutcome = authorizeWrite(cx, file, 'write');
  const releaseSignals = interceptSignals(cx.run);
  const onClose = (outcome: WriteOutcome): MaybePromise<void> => {
    recordOutcome?.(outcome);
    return releaseSignals();
  };
  let output: StagedOutput;
  try {
    output = new StagedOutput(cx, file, destination, onClose);
  } catch (thrown) {
    await onClose('failed');
    throw thrown;
  }
  if (!endsStage) return writeAndCommit(cx, output, writer);
  findStage(cx)!.deferredOutputs.push(output);
  return writeThrough(cx, output, writer);
}

/** Checks the grant, and returns the callback that records the outcome in an audit. */
function authorizeWrite(
  cx: Context,
  file: NamedFile,
  mode: WriteMode,
): ((outcome: WriteOutcome) => void) | undefined {
  cx.permissions?.checkWrite(cx, file.path, file.at);
  return cx.auditRecorder?.observeWrite(cx, file.path, mode, file.at);
}

/** The sink to use instead of opening `file`: a standard stream, or that of an enclosing redirect. */
function findOpenSink(cx: Context, file: NamedFile, fd: number, mode: WriteMode): Sink | undefined {
  const stream = getStandardStreamNumber(file);
  if (stream === 1) return cx.uncapturedStdout;
  return stream === 2 ? cx.stderr : findSinkOfFile(cx, fd, mode, file);
}

function openAndWrite(
  cx: Context,
  file: NamedFile,
  fd: number,
  mode: WriteMode,
  writer: Writer,
): Promise<Value> {
  const { O_APPEND, O_TRUNC } = fs.constants;
  const truncateFlag = mode === 'append' || isUpstreamErrorFile(cx, file) ? 0 : O_TRUNC;
  const stage = fd === 2 ? findStage(cx) : undefined;
  // A later stage may open the same file, and descriptors that append cannot overwrite each other's output.
  if (stage) return shareErrorFile(stage, file, writeToFile(cx, file, truncateFlag | O_APPEND, writer));
  return writeToFile(cx, file, truncateFlag || O_APPEND, writer);
}

/** Tells later stages that `file` is the standard error of `stage`, until `writing` settles. */
async function shareErrorFile(stage: Stage, file: NamedFile, writing: Promise<Value>): Promise<Value> {
  const outerFileId = stage.errorFileId;
  // This precedes the first `await`, at which the next stage starts.
  stage.errorFileId = getFileId(file.systemPath);
  try {
    return await writing;
  } finally {
    stage.errorFileId = outerFileId;
  }
}

/** Opens or creates `file`, with `flags` in addition, and runs `writer` with a sink on it. */
async function writeToFile(cx: Context, file: NamedFile, flags: number, writer: Writer): Promise<Value> {
  const { O_CREAT, O_TRUNC, O_WRONLY } = fs.constants;
  const opening = openFile(cx, file, O_WRONLY | O_CREAT | flags);
  const fileId = flags & O_TRUNC ? getFileId(file.systemPath) : undefined;
  const sink = createFileSink(cx, await opening, file);
  try {
    return await writeThrough(cx, Object.assign(sink, { fileId }), writer);
  } finally {
    sink.release();
  }
}

async function writeAndCommit(cx: Context, output: StagedOutput, writer: Writer): Promise<Value> {
  let value: Value;
  try {
    value = await writeThrough(cx, output, writer);
  } catch (thrown) {
    if (!isSuccessfulExit(thrown)) throw await output.abort(thrown);
    await commitOutputs(cx, [output]);
    throw thrown;
  }
  await commitOutputs(cx, [output]);
  cx.task.throwIfCancelled(output.file.at);
  return value;
}

async function writeThrough(cx: Context, sink: Omit<FileSink, 'release'>, writer: Writer): Promise<Value> {
  try {
    return await writer(sink);
  } finally {
    await sink.waitForWrites(cx);
  }
}
