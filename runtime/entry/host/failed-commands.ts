/** Records the argv and the end of the output of each command, for the `RalError` of one that fails. */
import { Failure, updateFailure, type FailedCommand } from '../../base/failure.ts';
import type { Context } from '../../core/context.ts';
import type { CommandObserver } from '../../core/run.ts';
import type { Sink } from '../../core/streams.ts';
import { BrokenPipe } from '../../io/broken-pipe.ts';
import { areMergedStreams } from '../../io/merged-streams.ts';
import { isTerminal } from '../../os/descriptors.ts';
import { createTerminationFailure, KILLED_BY_SIGPIPE } from '../../process/command-failures.ts';
import type { ResolvedOptions } from './options.ts';
import { HostTeeSink } from './output-copy.ts';
import { TailSink } from './output-tail.ts';
import { ProcessStreamRelay } from './process-stream-relay.ts';

/** One output stream of a command. `sink` writes to the original destination and to `tail`. */
interface ObservedStream {
  readonly sink: Sink;
  readonly tail?: TailSink;
  readonly relay?: ProcessStreamRelay;
}

export function createCommandObserver(options: ResolvedOptions): CommandObserver {
  return async (cx, argv, spawn, at) => {
    const stdout = observeStream(cx, cx.stdout, options);
    const sharesSink =
      cx.stderr === cx.stdout ||
      (stdout.relay && options.stderr !== 'inherit' && areMergedStreams(cx.run, cx.stdout, cx.stderr));
    const stderr = sharesSink ? stdout : observeStream(cx, cx.stderr, options);
    const uncapturedStdout = cx.uncapturedStdout === cx.stdout ? stdout.sink : cx.uncapturedStdout;
    try {
      try {
        return await spawn(cx.with({ stdout: stdout.sink, uncapturedStdout, stderr: stderr.sink }));
      } finally {
        await Promise.all([stdout.relay?.finish(cx, at), stderr.relay?.finish(cx, at)]);
      }
    } catch (thrown) {
      // Without the relay, the closed pipe would have killed the command.
      const isRelayBroken = thrown instanceof BrokenPipe && (stdout.relay || stderr.relay);
      throw attachFailedCommand(
        isRelayBroken ? createTerminationFailure(argv[0]!, argv, KILLED_BY_SIGPIPE, at) : thrown,
        { argv, stdout: stdout.tail?.getTail(), stderr: stderr.tail?.getTail() },
      );
    }
  };
}

export function attachFailedCommand(thrown: unknown, failedCommand: FailedCommand): unknown {
  return thrown instanceof Failure ? updateFailure(thrown, { failedCommand }) : thrown;
}

/** A file, a pipeline's pipe and a terminal are not observed, so that the command gets their own descriptor. */
function observeStream(cx: Context, destination: Sink, options: ResolvedOptions): ObservedStream {
  const tail = new TailSink();
  if (!destination.getChildDescriptor) return { sink: new HostTeeSink(destination, tail), tail };
  const { stdout, stderr } = cx.run.rootContext;
  const [streamNumber, option] = destination === stdout ? [1, options.stdout] : [2, options.stderr];
  if ((destination !== stdout && destination !== stderr) || option === 'inherit' || isTerminal(streamNumber))
    return { sink: destination };
  const relay = new ProcessStreamRelay(destination, streamNumber);
  return { sink: new HostTeeSink(relay, tail), tail, relay };
}
