import type { IncomingMessage } from 'node:http';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { expectString } from '../../values/expect.ts';
import type { Value } from '../../values/value.ts';
import { hasMock, runMock } from '../mocks.ts';
import { sendRequest } from './client.ts';
import { downloadBody } from './download.ts';
import { observeNetworkCall } from './observe.ts';
import { createDownloadRequest, type HttpRequest } from './request.ts';
import { formatStatus, isSuccess } from './status.ts';
import { parseUrl, redactUrl } from './url.ts';

export function httpGet(cx: Context, urlValue: Value, at: Site): MaybePromise<Value> {
  const text = expectString(urlValue, at);
  if (hasMock(cx, at)) return runMock(cx, [text], at);
  const url = parseUrl(text, at);
  const download = (cx: Context): Promise<Value> => {
    const consume = (response: IncomingMessage, request: HttpRequest): Promise<Value> => {
      if (!isSuccess(response.statusCode!)) throw new Error(formatStatus(response.statusCode!));
      return downloadBody(cx, response, request, at);
    };
    return sendRequest(cx, createDownloadRequest(url), consume, at);
  };
  return observeNetworkCall(cx, [redactUrl(url)], download, at);
}
