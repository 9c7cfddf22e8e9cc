import type { Run } from './run.ts';
import { Failure } from '../base/failure.ts';
import { memoizeByKey } from '../base/memoize.ts';
import { readProcessEnvironment } from '../os/process-environment.ts';
import { formatEscapes, hasEscapes } from '../os/raw-strings.ts';
import type { Context } from './context.ts';
import { getCurrentUser } from './users.ts';

/** An object with no prototype, so that any name is an ordinary key. See raw-strings.ts for invalid UTF-8. */
export type Variables = Readonly<Record<string, string>>;

/**
 * A layer of variables over those of `parent`, or over the process's own. An undefined value unsets a
 * variable.
 */
export class Environment {
  /** Caches the variables of this layer merged with its ancestors. */
  merged: Variables | undefined;
  /** Caches the result of `getChildEnvironment`. */
  lastChildVariables: Variables | undefined;

  constructor(
    readonly overrides: Readonly<Record<string, string | undefined>>,
    readonly parent?: Environment | undefined,
  ) {}
}

export const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
const OS_NAMES: Variables = { darwin: 'macos', win32: 'windows' };
const ARCH_NAMES: Variables = { x64: 'x86_64', arm64: 'aarch64', ia32: 'x86' };

/** Defaults for variables that were neither inherited nor set. They are not exported to children. */
const DEFAULTS: Readonly<Record<string, (inherited: Environment['overrides']) => string>> = {
  PATH: () => DEFAULT_PATH,
  SHELL: () => '/bin/sh',
  TERM: () => 'xterm-256color',
  LANG: () => 'C.UTF-8',
  HOME: () => getCurrentUser().home,
  USER: () => getCurrentUser().name,
  LOGNAME: ({ USER }) => USER ?? getCurrentUser().name,
  OS_NAME: () => OS_NAMES[process.platform] ?? process.platform,
  OS_ARCH: () => ARCH_NAMES[process.arch] ?? process.arch,
  OS_FAMILY: () => (process.platform === 'win32' ? 'windows' : 'unix'),
};

/**
 * Returns the outermost layer: the process's variables, with SHLVL incremented. It is read once per run, so
 * that each call from a host sees the current variables.
 */
export const getInheritedEnvironment = /* @__PURE__ */ memoizeByKey((_run: Run) => {
  const inherited = readProcessEnvironment();
  const level = Number(inherited.SHLVL);
  inherited.SHLVL = String(Number.isSafeInteger(level) ? level + 1 : 1);
  return new Environment(inherited);
});

/** Whether the variable `name` has a value even if it is not inherited. */
export function hasDefaultValue(name: string): boolean {
  return name === 'SHLVL' || Object.hasOwn(DEFAULTS, name);
}

export function isValidVariableName(name: string): boolean {
  return /^[^=\0]+$/.test(name);
}

/** Whether `name` is derived from the logical directory for children. A script can neither read nor set it. */
export function isDirectoryVariable(name: string): boolean {
  return name === 'PWD' || name === 'OLDPWD';
}

function applyLayer(baseVariables: Variables, { overrides }: Environment): Variables {
  const merged: Record<string, string> = Object.create(null);
  for (const name in baseVariables) if (!Object.hasOwn(overrides, name)) merged[name] = baseVariables[name]!;
  for (const [name, value] of Object.entries(overrides)) {
    if (value !== undefined && !isDirectoryVariable(name)) merged[name] = value;
  }
  return merged;
}

function mergeLayers(run: Run, layer: Environment | undefined): Variables {
  if (layer) return (layer.merged ??= applyLayer(mergeLayers(run, layer.parent), layer));
  const base = getInheritedEnvironment(run);
  return (base.merged ??= applyLayer({}, base));
}

/** Returns the variables that were inherited or set, without PWD and OLDPWD. */
export function getVariables(cx: Context): Variables {
  return mergeLayers(cx.run, cx.environment);
}

/** Returns the names for which `getVariable` returns a value. */
export function listVariableNames(cx: Context): string[] {
  const defaultNames = Object.keys(DEFAULTS).filter((name) => getRawVariable(cx, name) !== undefined);
  const names = [...new Set([...Object.keys(getVariables(cx)), ...defaultNames])];
  const invalidName = names.find(hasEscapes);
  if (invalidName === undefined) return names;
  throw new Failure(`the name of the variable ${formatEscapes(invalidName)} is not valid UTF-8`, undefined);
}

/** Returns the value of the variable `name`, or its default. Fails if the value is not UTF-8. */
export function getVariable(cx: Context, name: string): string | undefined {
  const value = getRawVariable(cx, name);
  if (value === undefined || !hasEscapes(value)) return value;
  // The value may be a secret, so the message omits it.
  throw new Failure(`the value of the variable ${name} is not valid UTF-8`, undefined, {
    hint: `for its bytes, write: printenv ${name} | from-bytes`,
  });
}

/** Like `getVariable`, but escapes the bytes that are not valid UTF-8. */
export function getRawVariable(cx: Context, name: string): string | undefined {
  if (isDirectoryVariable(name)) return undefined;
  // Merging would copy the whole environment for each `within` that reads one variable.
  for (let layer = cx.environment; layer; layer = layer.parent) {
    if (Object.hasOwn(layer.overrides, name)) return layer.overrides[name];
  }
  const { overrides } = getInheritedEnvironment(cx.run);
  return overrides[name] ?? (Object.hasOwn(DEFAULTS, name) ? DEFAULTS[name]!(overrides) : undefined);
}
