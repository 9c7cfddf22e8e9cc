import type { IncomingMessage } from 'node:http';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { maskSecrets } from '../../core/secrets.ts';
import { getMonotonicTime } from '../../os/timers.ts';
import type { Value } from '../../values/value.ts';
import { canShowStatus, isTerminalSink, runWithStatus } from '../terminal/status-line.ts';
import type { Status } from '../terminal/terminal-state.ts';
import type { HttpRequest } from './request.ts';
import { copyBody } from './response.ts';

/** A download that ends sooner shows no progress. */
const PROGRESS_DELAY_MS = 300;

/** Writes the body of `response` to standard output, and shows its progress unless that is the terminal. */
export function downloadBody(
  cx: Context,
  response: IncomingMessage,
  request: HttpRequest,
  at: Site,
): Promise<Value> {
  const copy = (): Promise<null> => copyBody(cx, response, request, cx.stdout, at);
  if (!canShowStatus(cx) || isTerminalSink(cx, cx.stdout)) return copy();
  return runWithStatus(cx, createProgressFormatter(cx, response, request.url), copy, at);
}

function createProgressFormatter({ run }: Context, response: IncomingMessage, url: URL): Status['getText'] {
  const name = maskSecrets(url.pathname.split('/').at(-1) || url.host, run);
  const totalByteCount = Number(response.headers['content-length']);
  const startTime = getMonotonicTime();
  let byteCount = 0;
  // Without `pause`, a listener would make the stream flow before it has a reader.
  response.pause().on('data', (chunk: Uint8Array) => (byteCount += chunk.length));
  return () => {
    if (getMonotonicTime() - startTime < PROGRESS_DELAY_MS) return undefined;
    if (!totalByteCount) return `${name} ${formatSize(byteCount)}`;
    return `${name} ${Math.floor((byteCount / totalByteCount) * 100)}% of ${formatSize(totalByteCount)}`;
  };
}

function formatSize(byteCount: number): string {
  const exponent = byteCount < 1e6 ? 1 : byteCount < 1e9 ? 2 : 3;
  return `${(byteCount / 1000 ** exponent).toFixed(1)} ${'kMG'[exponent - 1]}B`;
}
