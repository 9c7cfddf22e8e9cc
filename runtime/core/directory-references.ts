/**
 * Decides when a directory's descriptor closes. No code runs when a block ends, so each task retains the
 * handles of the context that it last used, and releases the others when it next uses a path or finishes.
 */
import type { Run } from './run.ts';
import type { Task } from './task.ts';
import type { DirectoryHandle } from '../os/directory-handle.ts';
import type { Context, Directory } from './context.ts';

type Handles = readonly DirectoryHandle[];
type HandlesByTask = Map<Task, Handles>;

const handlesByRun = /* @__PURE__ */ new WeakMap<Run, HandlesByTask>();

/** Returns the working directory of `cx`, after making its handles the ones that `cx.task` retains. */
export function retainDirectory(cx: Context): Directory {
  const { directory } = cx.shell;
  retainHandles(cx, directory.handles);
  return directory;
}

export function retainHandles({ run, task }: Context, handles: Handles): void {
  const handlesByTask = handlesByRun.get(run) ?? (handles.length > 0 ? trackRun(run) : undefined);
  if (!handlesByTask || handlesByTask.get(task) === handles) return;
  task.onFinish ??= () => replaceHandles(handlesByTask, task, []);
  replaceHandles(handlesByTask, task, handles);
}

/** The ancestors of `cx.task` wait for it, so they have left every directory that `cx` does not refer to. */
export function releaseExitedDirectories(cx: Context): void {
  const handlesByTask = handlesByRun.get(cx.run);
  if (!handlesByTask) return;
  const { handles } = retainDirectory(cx);
  for (let task = cx.task.parent; task; task = task.parent) {
    const remaining = handlesByTask.get(task)?.filter((handle) => handles.includes(handle));
    if (remaining) replaceHandles(handlesByTask, task, remaining);
  }
}

function trackRun(run: Run): HandlesByTask {
  const handlesByTask: HandlesByTask = new Map();
  handlesByRun.set(run, handlesByTask);
  run.atEnd(() => {
    handlesByRun.delete(run);
    for (const task of handlesByTask.keys()) replaceHandles(handlesByTask, task, []);
  });
  return handlesByTask;
}

function replaceHandles(handlesByTask: HandlesByTask, task: Task, handles: Handles): void {
  for (const handle of handles) handle.retain();
  for (const handle of handlesByTask.get(task) ?? []) handle.release();
  if (handles.length > 0) handlesByTask.set(task, handles);
  else handlesByTask.delete(task);
}
