import type { Body } from '../core/calls/callable.ts';
import { whenSettled, type MaybePromise } from '../base/maybe-promise.ts';
import { attachStdout, Failure } from '../base/failure.ts';
import type { Site } from '../base/site.ts';
import type { Context } from '../core/context.ts';
import { formatValue } from '../values/format.ts';
import { tryDecodeUtf8 } from '../values/utf8.ts';
import type { Value } from '../values/value.ts';
import { BufferSink } from './buffer-sink.ts';

/**
 * Returns the output of `body` as text, without one line ending; or its value, if that is not Unit.
 * If `body` fails, the text is stored in the failure and is not written anywhere.
 */
export function captureOutput(cx: Context, body: Body, at: Site): MaybePromise<Value> {
  const buffer = new CaptureSink();
  return whenSettled(
    () => body(cx.with({ stdout: buffer })),
    (value) => {
      if (value === null) return stripLineEnding(decodeCapturedText(buffer.getContents(), at));
      if (buffer.size > 0) cx.uncapturedStdout.write(cx, buffer.getContents(), at);
      return value;
    },
    (thrown) => {
      throw thrown instanceof Failure ? attachStdout(thrown, buffer.takeText()) : thrown;
    },
  );
}

class CaptureSink extends BufferSink {
  /** Empties the buffer and returns its text. Invalid UTF-8 is replaced, so that the original failure is kept. */
  takeText(): string {
    const text = this.overflowed ? '' : formatValue(this.getContents());
    this.clear();
    return stripLineEnding(text);
  }

  discardFailedAttempt(cx: Context): string | undefined {
    // After `2>&1` the buffer also contains what was written before the attempt.
    return cx.stderr === this || cx.uncapturedStdout === this ? undefined : this.takeText();
  }
}

export function decodeCapturedText(output: string | Uint8Array, at: Site): string {
  const text = typeof output === 'string' ? output : tryDecodeUtf8(output);
  if (text !== undefined) return text;
  throw new Failure('captured output is not valid UTF-8', at, {
    hint: 'pipe it into from-bytes to keep it as Bytes',
  });
}

/** Removes one trailing LF or CRLF from `text`. */
export function stripLineEnding(text: string): string {
  if (!text.endsWith('\n')) return text;
  return text.slice(0, text.endsWith('\r\n') ? -2 : -1);
}
