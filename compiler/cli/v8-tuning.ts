import type { SourceFile } from '../syntax/diagnostic.ts';

const LARGE_SOURCE_LENGTH = 100_000;

/** Sets V8's flags for the compiler, which has many small functions and builds large trees. */
export function tuneV8(...extraFlags: readonly string[]): void {
  const flags = [
    // Inlining any but the smallest functions costs more time than it saves.
    '--max-inlined-bytecode-size=30',
    // Each decision to pretenure discards the optimized code that allocates the object.
    '--no-allocation-site-pretenuring',
    // A small young generation copies the trees while they are still being built.
    '--semi-space-growth-factor=16',
    ...extraFlags,
  ];
  process.getBuiltinModule('node:v8').setFlagsFromString(flags.join(' '));
}

/** Tunes V8 for one pass over a large `file`, whose trees stay live, so that a full collection frees little. */
export function tuneV8IfLarge(file: SourceFile): void {
  if (file.text.length > LARGE_SOURCE_LENGTH) tuneV8('--heap-growing-percent=1000');
}

/**
 * Returns a function that collects V8's young generation. That is nearly free while nothing in it is live, whereas
 * a collection in the middle of a check copies all of its trees.
 */
export function createYoungCollector(): () => void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  // V8 defines `gc` only in the contexts that are created after the flag is set.
  const collect = process.getBuiltinModule('node:vm').runInNewContext('globalThis.gc') as
    ((options: { type: 'minor' }) => void) | undefined;
  return () => collect?.({ type: 'minor' });
}
