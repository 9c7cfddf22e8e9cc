import { memoizeByKey } from '../base/memoize.ts';
import type { SpawnOptions } from './backend.ts';

/**
 * Returns an encoder that applies `encode` to the `NAME=value` entries of a spawn, once per environment
 * object.
 */
export function createEnvironmentEncoder<T>(encode: (entries: string[]) => T): (options: SpawnOptions) => T {
  const encodeVariables = memoizeByKey((environment: SpawnOptions['environment']) =>
    encode(Object.entries(environment).map(([name, value]) => `${name}=${value}`)),
  );
  return ({ environment }) => encodeVariables(environment);
}
