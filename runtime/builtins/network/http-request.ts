import type { IncomingMessage } from 'node:http';
import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Body } from '../../core/calls/callable.ts';
import type { Context } from '../../core/context.ts';
import { printText } from '../../io/echo.ts';
import { createAtomicFileOutput } from '../../process/redirects/constructors.ts';
import type { Value } from '../../values/value.ts';
import { hasMock } from '../mocks.ts';
import { sendRequest } from './client.ts';
import { downloadBody } from './download.ts';
import { getMockResponse } from './mock-response.ts';
import { observeNetworkCall } from './observe.ts';
import { decodeRequest, type HttpRequest } from './request.ts';
import { getHeaders, readText } from './response.ts';
import { isSuccess } from './status.ts';
import { redactUrl } from './url.ts';

export function httpRequest(cx: Context, record: Value, at: Site): MaybePromise<Value> {
  const { outputPath, ...initialRequest } = decodeRequest(record, at);
  /** Returns the `body` field: the result of `readBody`, or nothing if `writeBody` writes the output file. */
  const receiveBody = async (
    cx: Context,
    status: number,
    readBody: () => MaybePromise<string>,
    writeBody: Body,
  ): Promise<string> => {
    if (outputPath === undefined || !isSuccess(status)) return readBody();
    await createAtomicFileOutput(1, outputPath, false, at).runWithTarget(cx, writeBody);
    return '';
  };
  const callMock = async (): Promise<Value> => {
    const { status, headers, body } = await getMockResponse(cx, initialRequest, at);
    const writeBody: Body = (cx) => printText(cx, body, at);
    return { status, headers, body: await receiveBody(cx, status, () => body, writeBody) };
  };
  const send = (cx: Context): Promise<Value> => {
    const consume = async (response: IncomingMessage, request: HttpRequest): Promise<Value> => {
      const status = response.statusCode!;
      const readBody = (): Promise<string> => readText(cx, response, request, at);
      const writeBody: Body = (cx) => downloadBody(cx, response, request, at);
      return {
        status,
        headers: getHeaders(response),
        body: await receiveBody(cx, status, readBody, writeBody),
      };
    };
    return sendRequest(cx, initialRequest, consume, at);
  };
  if (hasMock(cx, at)) return callMock();
  return observeNetworkCall(cx, [initialRequest.method, redactUrl(initialRequest.url)], send, at);
}
