/** Obtains pipes on Linux: a helper process creates them, and this process opens them through /proc. */
import type { Socket } from 'node:net';
import { fs, getErrorCode, getErrorDescription, readChunk } from '../descriptors.ts';
import { preventStderrInitialization } from '../pipe-socket.ts';
import { getDescriptorPath } from '../procfs.ts';
import { canStartNode, getNodeEnvironment } from './node-helper.ts';

const SHELL = '/bin/sh';

/**
 * Opens pipes, sends the id of the process that has them open on descriptor 3, and waits for that socket to be
 * closed. In most shells a here-document is a pipe, which needs no fork; the others run one pipeline per pipe.
 */
const SHELL_SCRIPT = `
exec >&3 3>&-
publish_pid() { read -r pid rest </proc/self/stat; echo "$pid"; read -r rest <&1; }
open_heredocs() {
  if [ "$1" = 0 ]; then publish_pid; else open_heredocs $(($1 - 1)) 3<<END
END
  fi
}
open_pipelines() {
  if [ "$1" = 9 ]; then publish_pid; else : | { eval "exec $1<&0"; open_pipelines $(($1 + 1)); }; fi
}
if [ -p /proc/self/fd/3 ] 3<<END
END
then open_heredocs "$1"; else open_pipelines 3; fi`;

/** The same protocol. Each of Node's event loops has a pipe for signals, which is free once Node has exited. */
const NODE_SCRIPT = `fs.writeSync(3, fs.readlinkSync('/proc/self')); fs.readSync(3, Buffer.alloc(1))`;

/** Returns the read ends of at least one pipe, and of `count` pipes if the helper can create so many. */
export async function createReadEnds(count: number): Promise<number[]> {
  try {
    return await runHelper(SHELL, ['-c', SHELL_SCRIPT, 'sh', String(count)], {});
  } catch (error) {
    if (getErrorCode(error) !== 'ENOENT' && getErrorCode(error) !== 'EACCES') throw error;
    if (!canStartNode()) throw new Error(`cannot run ${SHELL}: ${getErrorDescription(error)}`);
  }
  const readEnds = await runHelper(process.execPath, ['-e', NODE_SCRIPT], getNodeEnvironment());
  // libuv leaves a byte in the pipe that it uses as a lock. With no writer, a read does not block.
  for (const descriptor of readEnds) while (readChunk(descriptor).length > 0);
  return readEnds;
}

function runHelper(file: string, args: string[], env: NodeJS.ProcessEnv): Promise<number[]> {
  return new Promise((resolve, reject) => {
    const readEnds: number[] = [];
    let failure: unknown = new Error(`no pipe could be obtained from ${file} through /proc`);
    const helper = process
      .getBuiltinModule('node:child_process')
      // Detached, so that Ctrl-C cannot kill the helper while a cleanup handler is waiting for a pipe. Only a
      // descriptor above 2 is a socket in every runtime.
      .spawn(file, args, { cwd: '/', env, stdio: ['ignore', 'ignore', 'ignore', 'pipe'], detached: true });
    helper.on('error', reject);
    // Until it exits, the helper is a reader of every pipe.
    helper.on('exit', () => (readEnds.length > 0 ? resolve(readEnds) : reject(failure)));
    // It is absent if the descriptor limit has been reached.
    const channel = helper.stdio?.[3] as Socket | undefined;
    if (!channel) return;
    preventStderrInitialization(channel).once('data', (pid) => {
      try {
        openProcessPipes(Number(pid), readEnds);
      } catch (error) {
        failure = error;
      }
      channel.destroy();
    });
  });
}

function openProcessPipes(pid: number, readEnds: number[]): void {
  const getInode = (path: string): number | undefined => fs.statSync(path, { throwIfNoEntry: false })?.ino;
  // A shell keeps duplicates of its descriptors, and each pipe must enter the pool only once.
  const seenInodes = new Set<number>();
  for (const descriptor of fs.readdirSync(`/proc/${pid}/fd`)) {
    const path = `/proc/${pid}/fd/${descriptor}`;
    const stats = fs.statSync(path);
    if (!stats.isFIFO() || seenInodes.has(stats.ino)) continue;
    seenInodes.add(stats.ino);
    // The helper also inherits the pipes that this process inherited, such as make's job server.
    if (stats.ino !== getInode(getDescriptorPath(Number(descriptor)))) readEnds.push(fs.openSync(path, 'r'));
  }
}
