/** The ambient variables, such as `$ENV` and `$ARGS`. */
import { Failure } from '../base/failure.ts';
import { memoizeByKey } from '../base/memoize.ts';
import { decodeWithEscapes, findInvalidArgument, formatEscapes } from '../os/raw-strings.ts';
import { sortStrings } from '../values/strings.ts';
import { MapView, type Value } from '../values/value.ts';
import type { Context } from './context.ts';
import { listVariableNames, getVariable } from './environment.ts';
import { getWorkingDirectoryValue } from './paths.ts';

/** `$ENV`, as a lazy view: reading one variable does not copy the environment. */
export class EnvironmentMap extends MapView {
  private sortedNames: readonly string[] | undefined = undefined;

  constructor(private readonly cx: Context) {
    super();
  }

  get size(): number {
    return this.keys().length;
  }

  get(name: string): Value | undefined {
    return getVariable(this.cx, name);
  }

  keys(): readonly string[] {
    return (this.sortedNames ??= sortStrings(listVariableNames(this.cx)));
  }
}

export function getAmbientEnv(cx: Context): Value {
  return new EnvironmentMap(cx);
}

export function getAmbientCwd(cx: Context): string {
  return getWorkingDirectoryValue(cx);
}

export function getAmbientUser(cx: Context): string {
  return getVariable(cx, 'USER') ?? getVariable(cx, 'USERNAME') ?? '';
}

export function getAmbientNproc(_cx: Context): number {
  return process.getBuiltinModule('node:os').availableParallelism();
}

export function getAmbientStatus(cx: Context): Value {
  return cx.task.status;
}

/** `$ARGS`. Fails if Node has replaced bytes of an argument. */
export function getAmbientArgs({ run }: Context): Value {
  return run.options.ownsProcess ? validateProcessArguments(run.args) : run.args;
}

const validateProcessArguments = /* @__PURE__ */ memoizeByKey((args: readonly string[]) => {
  args.forEach((argument, index) => {
    const bytes = findInvalidArgument(argument);
    if (!bytes) return;
    const text = formatEscapes(decodeWithEscapes(bytes));
    throw new Failure(`the argument $ARGS[${index}] is not valid UTF-8: ${text}`, undefined);
  });
  return args;
});
