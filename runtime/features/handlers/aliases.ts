import { createBuiltinFailure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { createNamedHandler } from './lambda-handlers.ts';
import type { Context, Shell } from '../../core/context.ts';
import { findFrame, withoutFrame } from './handlers.ts';
import { OptionReader } from '../options.ts';

export function defineAlias({ shell }: Context, name: Value, handler: Value, at: Site): Value {
  const key = expectString(name, at);
  const named = new Map([[key, createNamedHandler(new OptionReader(handler, `alias ${key}`, at))]]);
  removeAlias(shell, key);
  shell.handlers = { handlersByName: named, isAlias: true, outer: shell.handlers };
  return null;
}

export function undefineAlias({ shell }: Context, name: Value, at: Site): Value {
  const key = expectString(name, at);
  if (!removeAlias(shell, key)) throw createBuiltinFailure(at, `'${key}' is not defined as an alias`);
  return null;
}

function removeAlias(shell: Shell, name: string): boolean {
  const frame = findFrame(
    shell.handlers,
    ({ isAlias, handlersByName }) => isAlias === true && handlersByName.has(name),
  );
  if (frame) shell.handlers = withoutFrame(shell.handlers, frame);
  return frame !== undefined;
}
