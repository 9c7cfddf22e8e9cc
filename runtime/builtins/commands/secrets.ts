import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { registerSecret } from '../../core/secrets.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

export function maskSecret(_cx: Context, secret: Value, at: Site): Value {
  registerSecret(expectString(secret, at));
  return null;
}
