/** One constructor for each kind of redirect, so that a program bundles only the kinds that it uses. */
import type { Body } from '../../core/calls/callable.ts';
import { Failure } from '../../base/failure.ts';
import { whenSettled, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import { fs } from '../../os/descriptors.ts';
import type { WriteMode } from '../../core/audit-recorder.ts';
import type { Context } from '../../core/context.ts';
import { expectString } from '../../values/expect.ts';
import { formatRedirectTarget } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { createNamedFile, openFile, getStandardStreamNumber, type NamedFile } from '../../io/open-file.ts';
import { writeAtomically, writeInPlace, type Writer } from './output-file.ts';
import type { Redirect } from './redirect.ts';
import { RedirectedInput } from '../../io/redirected-input.ts';
import { isSameFile } from './same-file.ts';
import { createDescriptorSource } from '../../io/standard-streams.ts';
import type { Sink } from '../../core/streams.ts';
import { createSuppliedInput, type SuppliedInput } from '../../io/supplied-input.ts';

interface FileOutput extends Redirect {
  readonly fd: number;
  resolveFile(cx: Context): NamedFile;
}

/** `< path` */
export function createFileInput(fd: number, path: Value, at: Site): Redirect {
  return {
    isInput: true,
    async runWithTarget(cx, body) {
      if (fd !== 0) throw createUnsupportedDescriptorFailure(fd, at);
      const fileName = formatRedirectTarget(path, at);
      const file = createNamedFile(cx, fileName, at);
      cx.permissions?.checkRead(cx, file.path, at);
      const descriptor = getStandardStreamNumber(file) === 0 ? undefined : await openFile(cx, file, 'r');
      try {
        cx.auditRecorder?.observeRead(cx, file.path, at);
        if (descriptor === undefined) return await body(cx);
        return await runWithInput(
          cx,
          new RedirectedInput(createDescriptorSource(descriptor), descriptor, fileName),
          body,
        );
      } finally {
        if (descriptor !== undefined) fs.closeSync(descriptor);
      }
    },
  };
}

/** `<< text` */
export function createTextInput(text: Value, at: Site): Redirect {
  return {
    isInput: true,
    runWithTarget(cx, body) {
      const source = createSuppliedInput(stripLeadingLineEnding(expectString(text, at)));
      return runWithInput(cx, new RedirectedInput(source), body, source);
    },
  };
}

function stripLeadingLineEnding(text: string): string {
  return text[0] === '\n' || text[0] === '\r' ? text.replace(/^\r?\n/, '') : text;
}

/** `> path` */
export function createAtomicFileOutput(fd: number, path: Value, endsStage: boolean, at: Site): FileOutput {
  return createFileOutput(fd, path, at, (cx, file, writer) => writeAtomically(cx, file, endsStage, writer));
}

/** `>~ path`, `2> path` and `>> path` */
export function createDirectFileOutput(fd: number, mode: WriteMode, path: Value, at: Site): FileOutput {
  return createFileOutput(fd, path, at, (cx, file, writer) => writeInPlace(cx, file, fd, mode, writer));
}

function createFileOutput(
  fd: number,
  path: Value,
  at: Site,
  write: (cx: Context, file: NamedFile, writer: Writer) => Promise<Value>,
): FileOutput {
  const resolveFile = (cx: Context): NamedFile => createNamedFile(cx, formatRedirectTarget(path, at), at);
  return {
    isInput: false,
    fd,
    resolveFile,
    async runWithTarget(cx, body) {
      expectOutputDescriptor(fd, at);
      return write(cx, resolveFile(cx), (sink) => body(withOutputSink(cx, fd, sink)));
    },
  };
}

/**
 * Combines the only two outputs in `redirects`, which send descriptors 1 and 2 to files. If both name
 * one file, only descriptor 1 opens it, and descriptor 2 is a duplicate.
 */
export function pairFileOutputs(redirects: readonly Redirect[]): Redirect[] {
  const [first, second] = redirects.filter(({ isInput }) => !isInput) as [FileOutput, FileOutput];
  const [output, errorOutput] = first.fd === 1 ? [first, second] : [second, first];
  const runWithTarget: Redirect['runWithTarget'] = async (cx, body) => {
    const errorFile = errorOutput.resolveFile(cx);
    if (!isSameFile(output.resolveFile(cx), errorFile))
      return first.runWithTarget(cx, (cx) => second.runWithTarget(cx, body));
    cx.permissions?.checkWrite(cx, errorFile.path, errorFile.at);
    return output.runWithTarget(cx, (cx) => body(withOutputSink(cx, 2, cx.stdout)));
  };
  return [...redirects.filter(({ isInput }) => isInput), { isInput: false, runWithTarget }];
}

/** `2>&1` and `1>&2` */
export function duplicateOutput(fd: number, source: number, at: Site): Redirect {
  return {
    isInput: false,
    async runWithTarget(cx, body) {
      expectOutputDescriptor(fd, at);
      expectOutputDescriptor(source, at);
      return body(source === fd ? cx : withOutputSink(cx, fd, source === 1 ? cx.stdout : cx.stderr));
    },
  };
}

/** Runs `body`, and then closes `stdin` and `source`. */
function runWithInput(
  cx: Context,
  stdin: RedirectedInput,
  body: Body,
  source?: SuppliedInput,
): MaybePromise<Value> {
  return whenSettled(
    () => body(cx.with({ stdin })),
    (value) => {
      const readFailure = stdin.close();
      source?.close();
      if (readFailure) throw readFailure;
      return value;
    },
    (thrown) => {
      stdin.close();
      source?.close();
      throw thrown;
    },
  );
}

function withOutputSink(cx: Context, fd: number, sink: Sink): Context {
  if (fd === 2) sink.markStandardError?.('merged');
  return cx.with(fd === 1 ? { stdout: sink, uncapturedStdout: sink } : { stderr: sink });
}

function expectOutputDescriptor(descriptor: number, at: Site): void {
  if (descriptor !== 1 && descriptor !== 2) throw createUnsupportedDescriptorFailure(descriptor, at);
}

function createUnsupportedDescriptorFailure(descriptor: number, at: Site): Failure {
  return new Failure(`cannot redirect descriptor ${descriptor} in this way`, at, {
    hint: 'the input descriptor is 0, and the output descriptors are 1 and 2',
  });
}
