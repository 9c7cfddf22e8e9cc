/** Starts the process that terminates a thread's children when that thread exits for any reason. */
import type { Socket } from 'node:net';
import { fs } from './descriptors.ts';
import { preventStderrInitialization } from './pipe-socket.ts';
import type { Child, PipeEnds, ProcessBackend } from './backend.ts';
import { isWorkerThread } from './thread.ts';
import { WATCHDOG_SCRIPT } from './watchdog-script.ts';
import { createHelperEnvironment } from './process-environment.ts';

export interface Watchdog {
  /** Settles once the shell that forked the watchdog has been reaped. */
  readonly started: Promise<unknown>;
  /** Sends lines to `WATCHDOG_SCRIPT`. Returns `false` if the watchdog has exited. */
  send(lines: string): boolean;
}

const SHELL = '/bin/sh';

/** Throws, or returns a watchdog whose `send` fails, if `/bin/sh` cannot be started. */
export function startWatchdog(backend: ProcessBackend): Watchdog {
  const environment = createHelperEnvironment();
  // Only one of Node's own handles is certain to be closed when a worker thread is terminated.
  return backend.files && !isWorkerThread()
    ? startWithLibc(backend, environment)
    : startWithNode(environment);
}

/** Avoids loading `node:child_process` and forking the host's heap. The libc back end never returns a promise. */
function startWithLibc(backend: ProcessBackend, environment: Record<string, string>): Watchdog {
  const { read, write } = backend.createPipe() as PipeEnds;
  let shell: Child;
  try {
    shell = backend.spawn({
      file: SHELL,
      argv: ['sh', '-c', `exec 3<&0 >/dev/null 2>&1${WATCHDOG_SCRIPT}`, 'ralc-watchdog'],
      directory: '/',
      environment,
      stdio: [read, read, read],
      inheritedDescriptors: [],
    }) as Child;
  } catch (error) {
    fs.closeSync(write);
    throw error;
  } finally {
    fs.closeSync(read);
  }
  return {
    started: shell.termination.catch(() => undefined),
    send(lines) {
      try {
        fs.writeSync(write, lines);
        return true;
      } catch {
        fs.closeSync(write);
        return false;
      }
    },
  };
}

function startWithNode(env: Record<string, string>): Watchdog {
  // Node closes a child's standard input when it exits, so the channel is descriptor 3.
  const shell = process
    .getBuiltinModule('node:child_process')
    .spawn(SHELL, ['-c', WATCHDOG_SCRIPT, 'ralc-watchdog'], {
      cwd: '/',
      env,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    });
  const started = new Promise((resolve) => shell.on('exit', resolve).on('error', resolve));
  const channel = shell.stdio[3] as Socket;
  preventStderrInitialization(channel);
  channel.unref().on('error', () => undefined);
  return {
    started,
    send(lines) {
      if (channel.writable) channel.write(lines);
      return channel.writable;
    },
  };
}
