import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { decodeString, OptionReader } from '../../features/options.ts';
import { createMap } from '../../values/map.ts';
import { formatValue } from '../../values/format.ts';
import type { Value } from '../../values/value.ts';
import { getMockResult } from '../mocks.ts';
import type { HttpRequest } from './request.ts';
import { decodeHeaderValue } from './response.ts';

export interface HttpResponse {
  readonly status: number;
  readonly headers: Value;
  readonly body: string;
}

/** Calls the handler of `http-request` with the method, the URL, the body and each header as `name: value`. */
export async function getMockResponse(cx: Context, request: HttpRequest, at: Site): Promise<HttpResponse> {
  const headerLines = [...request.headers].map(([name, value]) => `${name}: ${decodeHeaderValue(value)}`);
  const args = [request.method, request.url.href, formatValue(request.body ?? ''), ...headerLines];
  const result = new OptionReader(
    await getMockResult(cx, args, at),
    "http-request: its handler's result",
    at,
  );
  const fields = result.entries(['status', 'headers', 'body']);
  const status = fields.has('status') ? fields.get('status')!.value : 200;
  if (typeof status !== 'number' || !Number.isInteger(status) || status < 100 || status > 999)
    throw result.createFailure('expected a status from 100 to 999');
  const headers = [...(fields.get('headers')?.entries() ?? [])];
  return {
    status,
    headers: createMap(headers.map(([name, value]) => [name.toLowerCase(), decodeString(value)])),
    body: fields.has('body') ? decodeString(fields.get('body')!) : '',
  };
}
