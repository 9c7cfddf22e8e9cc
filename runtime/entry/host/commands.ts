import { whenSettled } from '../../base/maybe-promise.ts';
import { readAll } from '../../io/buffer-sink.ts';
import { stripLineEnding } from '../../io/capture.ts';
import { Failure, type OutputTail } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { getChildEnvironment } from '../../core/child-environment.ts';
import type { Handler } from '../../core/handler-frame.ts';
import { getWorkingDirectory } from '../../core/paths.ts';
import { guardArgv } from '../../process/argv.generated.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import type { Command, CommandHandler } from './api.ts';
import { callHost, expectOutput, writeOutput, type Output } from './callbacks.ts';
import { toHostError } from './errors.ts';
import { attachFailedCommand } from './failed-commands.ts';
import { isObject, createMismatchError } from './inspect.ts';

interface NormalizedReply {
  readonly stdout: Output;
  readonly stderr: Output;
  readonly status: number;
}

/** Adapts `handler` to behave like an external command: it writes its output, then succeeds or fails by status. */
export function adaptCommandHandler(handler: CommandHandler): Handler {
  const runCommand: Handler = (cx, name, args, at) => {
    const argv = [name, ...args];
    return whenSettled(
      () => callHost(cx, name, () => handler([...args], createCommand(cx, name, at)), normalizeReply, at),
      ({ stdout, stderr, status }) => {
        writeOutput(cx, cx.stdout, stdout, at);
        writeOutput(cx, cx.stderr, stderr, at);
        if (status !== 0) {
          const failedCommand = { argv, stdout: createTail(stdout), stderr: createTail(stderr) };
          throw new Failure(`${name}: exited with status ${status}`, at, {
            status,
            failedCommand,
            isStatusOnly: true,
          });
        }
        cx.task.status = 0;
        return null;
      },
      (thrown) => {
        throw attachFailedCommand(thrown, { argv });
      },
    );
  };
  const callForResult: Handler = (cx, name, args, at) =>
    callHost(
      cx,
      name,
      () => handler([...args], createCommand(cx, name, at)),
      (result) => (result ?? null) as Value,
      at,
    );
  return Object.assign(runCommand, { callForResult, checkArguments: guardArgv });
}

function createTail(output: Output): OutputTail {
  return { text: stripLineEnding(formatValue(output ?? '')), isTruncated: false };
}

function createCommand(cx: Context, name: string, at: Site): Command {
  const bytes = async (): Promise<Uint8Array> => {
    try {
      return new Uint8Array(await readAll(cx, at));
    } catch (thrown) {
      throw toHostError(thrown, cx.run);
    }
  };
  return {
    name,
    cwd: getWorkingDirectory(cx),
    // Lazy, because copying the environment would dominate the cost of a mocked command.
    get env() {
      return { ...getChildEnvironment(cx) };
    },
    bytes,
    text: async () => decodeInput(await bytes()),
  };
}

function decodeInput(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new TypeError("the command's input is not valid UTF-8; read it with bytes() instead of text()", {
      cause,
    });
  }
}

function normalizeReply(reply: unknown): NormalizedReply {
  if (!isObject(reply))
    return { stdout: expectOutput(reply, "its handler's result"), stderr: undefined, status: 0 };
  const { stdout, stderr, status = 0, ...extraFields } = reply;
  const [unknownKey] = Object.keys(extraFields);
  if (unknownKey !== undefined) {
    throw new TypeError(
      `its handler's result has '${unknownKey}', but may have only stdout, stderr and status`,
    );
  }
  if (typeof status !== 'number' || status !== (status & 255)) {
    throw createMismatchError("its handler's status", 'an integer from 0 to 255', status);
  }
  return {
    stdout: expectOutput(stdout, "its handler's stdout"),
    stderr: expectOutput(stderr, "its handler's stderr"),
    status,
  };
}
