import { readProcessEntry, readProcessTable, readOutputTargets, type ProcessEntry } from './process-table.ts';
import type { Child } from './backend.ts';
import { trySystemCall } from './errors.ts';

/** Selects processes. Its argument is undefined for the child on a system without a process table. */
export type ProcessFilter = (entry: ProcessEntry | undefined) => boolean;

/** A child and its descendants. A process that has been listed once remains a member after its parent exits. */
export class ProcessTree {
  hasChildExited = false;
  private knownMembers: Set<string> | undefined = undefined;

  constructor(
    readonly child: Child,
    /**
     * Lists the open pipes that were passed only to `child`. An orphan that writes to one is its descendant.
     */
    private readonly listOwnPipes: () => readonly string[],
  ) {
    const recordExit = (): boolean => (this.hasChildExited = true);
    child.termination.then(recordExit, recordExit);
  }

  get hasExited(): boolean {
    return this.hasChildExited && this.listMembers().length === 0;
  }

  /** Sends `signal` once to each member that `filter` selects. */
  signal(signal: NodeJS.Signals, filter: ProcessFilter = () => true): void {
    const members = this.listMembers();
    if (members.length === 0 && !this.hasChildExited && filter(undefined)) sendSignal(this.child.pid, signal);
    const targets = signal === 'SIGKILL' ? members : excludeSandboxProcesses(members);
    for (const member of targets) if (filter(member)) sendSignal(member.pid, signal);
  }

  /** Sends `signal` to the command's own process, and not to its descendants, if `filter` selects it. */
  signalCommand(signal: NodeJS.Signals, filter: ProcessFilter = () => true): void {
    if (this.hasChildExited) return;
    const [command] = excludeSandboxProcesses(this.listMembers());
    if (filter(command)) sendSignal(command?.pid ?? this.child.pid, signal);
  }

  /** The child comes first, and each other member after its parent. */
  private listMembers(): ProcessEntry[] {
    const table = readProcessTable();
    const members = new Set<ProcessEntry>();
    const addSubtrees = (roots: readonly ProcessEntry[]): void => {
      const added = roots.filter((entry) => !members.has(entry));
      for (const entry of added) {
        members.add(entry);
        added.push(...table.filter((other) => other.parentPid === entry.pid && !members.has(other)));
      }
    };
    if (!this.hasChildExited) addSubtrees(table.filter(({ pid }) => pid === this.child.pid));
    addSubtrees(table.filter(({ pidAndStartTime }) => this.knownMembers?.has(pidAndStartTime)));
    addSubtrees(this.findOrphans(table));
    this.knownMembers = new Set([...members].map(({ pidAndStartTime }) => pidAndStartTime));
    return [...members];
  }

  /** A daemon that has left the session, such as ssh's ControlPersist master, is meant to outlive its parent. */
  private findOrphans(table: readonly ProcessEntry[]): ProcessEntry[] {
    const pipes = this.listOwnPipes();
    if (pipes.length === 0) return [];
    const ownSession = readProcessEntry(process.pid)?.sessionId;
    return table.filter(
      (entry) =>
        entry.sessionId === ownSession && readOutputTargets(entry).some((target) => pipes.includes(target)),
    );
  }
}

/** bubblewrap does not forward signals: it terminates, and the kernel then sends SIGKILL to the command. */
function excludeSandboxProcesses(members: ProcessEntry[]): ProcessEntry[] {
  const commands = members.filter(({ name }) => name !== 'bwrap');
  return commands.length > 0 ? commands : members;
}

function sendSignal(pid: number, signal: NodeJS.Signals): void {
  // It may have exited, or changed its user, since it was listed.
  trySystemCall(() => process.kill(pid, signal));
}
