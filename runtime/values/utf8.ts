import { memoize } from '../base/memoize.ts';

const getDecoder = /* @__PURE__ */ memoize(() => new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }));

/** Decodes `bytes`, or returns undefined if they are not valid UTF-8. A byte order mark is preserved. */
export function tryDecodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return getDecoder().decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}
