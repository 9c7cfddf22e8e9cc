import type { Site } from '../base/site.ts';
import { formatValue } from '../values/format.ts';
import { isList, listToArray } from '../values/list.ts';
import { getKind, type Value } from '../values/value.ts';
import { createCatchAllHandler, createNamedHandler } from './handlers/lambda-handlers.ts';
import { createBlockContext, type Context, type Directory } from '../core/context.ts';
import { openDirectory } from '../core/directory.ts';
import { Environment, isDirectoryVariable, isValidVariableName } from '../core/environment.ts';
import { registerSecretVariables } from '../core/secrets.ts';
import { withHandlers } from './handlers/handlers.ts';
import type { Handler } from '../core/handler-frame.ts';
import { OptionReader } from './options.ts';
import { toAbsolutePath } from '../core/paths.ts';

const SCALAR_KINDS = ['String', 'Int', 'Float', 'Bool'];

/** Returns the context for the body of a `within`. All `options` are interpreted in the enclosing context `cx`. */
export function enterWithin(cx: Context, options: Value, at: Site): Context {
  const fields = new OptionReader(options, 'within', at).entries([
    'dir',
    'env',
    'unset-env',
    'handlers',
    'handler',
    'kill-timeout',
  ]);
  const [dir, env, unsetEnv] = [fields.get('dir'), fields.get('env'), fields.get('unset-env')];
  const [handlers, handler] = [fields.get('handlers'), fields.get('handler')];
  const killTimeout = fields.get('kill-timeout');
  const named = new Map<string, Handler>();
  for (const [name, handlerOption] of handlers?.entries() ?? [])
    named.set(name, createNamedHandler(handlerOption));
  const inner =
    handlers || handler
      ? withHandlers(cx, named, handler && createCatchAllHandler(handler))
      : createBlockContext(cx);
  if (dir) inner.shell.directory = openScopedDirectory(cx, dir, at);
  return inner.with({
    environment: env || unsetEnv ? createEnvironment(cx, env, unsetEnv) : cx.environment,
    killTimeout: killTimeout ? parseSeconds(killTimeout) * 1000 : cx.killTimeout,
  });
}

function parseSeconds(option: OptionReader): number {
  if (!['Int', 'Float'].includes(getKind(option.value)))
    throw option.createMismatchFailure('a number of seconds');
  const seconds = Number(formatValue(option.value));
  if (seconds < 0) throw option.createFailure(`expected a number of seconds >= 0, got ${seconds}`);
  return seconds;
}

function formatScalar(option: OptionReader): string {
  if (!SCALAR_KINDS.includes(getKind(option.value)))
    throw option.createMismatchFailure('a String, Int, Float or Bool');
  const text = formatValue(option.value);
  if (text.includes('\0')) throw option.createFailure('the value contains a NUL character');
  return text;
}

function openScopedDirectory(cx: Context, option: OptionReader, at: Site): Directory {
  const path = formatScalar(option);
  if (path === '') throw option.createFailure('the path is empty');
  cx.permissions?.checkRead(cx, toAbsolutePath(cx, path), at);
  const directory = openDirectory(cx, path);
  if (typeof directory === 'string') throw option.createFailure(directory);
  return directory;
}

/** A name in both options is set, as by `env -u NAME NAME=value`. */
function createEnvironment(
  cx: Context,
  env: OptionReader | undefined,
  unsetEnv: OptionReader | undefined,
): Environment {
  const variables = Object.fromEntries([
    ...(unsetEnv ? decodeUnsetVariables(unsetEnv) : []),
    ...(env ? decodeVariables(env) : []),
  ]);
  registerSecretVariables(cx.run, variables);
  return new Environment(variables, cx.environment);
}

function decodeVariables(option: OptionReader): [string, string][] {
  return [...option.entries()].map(([name, entry]) => [
    validateVariableName(option, name, 'set'),
    formatScalar(entry),
  ]);
}

function decodeUnsetVariables(option: OptionReader): [string, string | undefined][] {
  if (!isList(option.value)) throw option.createMismatchFailure('a List of names');
  return listToArray(option.value).map((name) => {
    if (typeof name !== 'string') throw option.createFailure(`expected a String, got ${getKind(name)}`);
    return [validateVariableName(option, name, 'unset'), undefined];
  });
}

function validateVariableName(option: OptionReader, name: string, operation: 'set' | 'unset'): string {
  if (isDirectoryVariable(name)) {
    throw option.createFailure(
      `${name} cannot be ${operation}`,
      'it follows the directory: use `cd` or `within [dir: …]`',
    );
  }
  if (!isValidVariableName(name)) throw option.createFailure(`'${name}' cannot be the name of a variable`);
  return name;
}
