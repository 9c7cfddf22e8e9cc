import { memoize } from '../../base/memoize.ts';
import type { Site } from '../../base/site.ts';
import { isTerminal } from '../../os/descriptors.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';

/** Depends on the process's own stdout and environment, so a redirect or `within` changes no `ansi-` constant. */
const isColorEnabled = /* @__PURE__ */ memoize(() => {
  const { env } = process;
  return !env.NO_COLOR && env.TERM !== 'dumb' && env.RAL_INTERACTIVE_MODE !== 'minimal' && isTerminal(1);
});

function formatEscapeSequence(parameters: string): string {
  return isColorEnabled() ? `\x1b[${parameters}m` : '';
}

export const ansiReset = (): string => formatEscapeSequence('0');
export const ansiBold = (): string => formatEscapeSequence('1');
export const ansiDim = (): string => formatEscapeSequence('2');
export const ansiRed = (): string => formatEscapeSequence('0;31');
export const ansiGreen = (): string => formatEscapeSequence('0;32');
export const ansiYellow = (): string => formatEscapeSequence('0;33');
export const ansiBlue = (): string => formatEscapeSequence('0;34');
export const ansiMagenta = (): string => formatEscapeSequence('0;35');
export const ansiCyan = (): string => formatEscapeSequence('0;36');

export function styled(code: Value, text: Value, at: Site): string {
  return expectString(code, at) + expectString(text, at) + ansiReset();
}
