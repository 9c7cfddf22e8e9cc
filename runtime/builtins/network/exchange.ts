import type { ClientRequest, IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { Socket } from 'node:net';
import type { Context } from '../../core/context.ts';
import { pollEventLoop } from '../../core/task.ts';
import { getErrorCode } from '../../os/descriptors.ts';
import { getAgent, getProtocolModule } from './agents.ts';
import { TimeoutError } from './errors.ts';
import type { HttpRequest } from './request.ts';
import { formatStatus, isSuccess } from './status.ts';
import { getBasicCredentials, getHostName, getPort } from './url.ts';

/** The methods that RFC 9110 allows a client to repeat automatically. */
const IDEMPOTENT_METHODS = ['GET', 'HEAD', 'PUT', 'DELETE', 'OPTIONS', 'TRACE'];
/** Node's default of 16 KiB is too small for sites with many cookies or a long security policy. */
const MAX_HEADER_SIZE = 262_144;

/** One request and its response, on a connection that a timeout or a cancellation closes. */
export class Exchange {
  private clientRequest: ClientRequest | undefined = undefined;
  private response: IncomingMessage | undefined = undefined;
  private tunnel: Socket | undefined = undefined;
  private readonly stopListening: () => void;

  constructor(
    private readonly cx: Context,
    private readonly request: HttpRequest,
    private readonly proxy: URL | undefined,
  ) {
    this.stopListening = cx.task.onCancel((cause) => this.abort(new Error(cause)));
  }

  /** Resolves when the response's headers have arrived. Call `close` afterwards, even if it rejects. */
  async send(): Promise<IncomingMessage> {
    const { proxy } = this;
    const { url, method, body } = this.request;
    const headers = createWireHeaders(this.request);
    const options = { method, path: url.pathname + url.search, headers };
    if (proxy && url.protocol === 'https:') {
      await this.openTunnel(proxy);
      return this.sendTo(url, { ...options, socket: this.tunnel }, body, false);
    }
    if (proxy) {
      options.path = url.origin + options.path;
      options.headers = { ...createProxyHeaders(proxy), ...headers };
    }
    // A server may close an idle connection at any time, so only a request that can be repeated reuses one.
    const reusesConnection = IDEMPOTENT_METHODS.includes(method);
    try {
      return await this.sendTo(proxy ?? url, options, body, reusesConnection);
    } catch (error) {
      const isReset = ['ECONNRESET', 'EPIPE'].includes(getErrorCode(error) ?? '');
      if (!isReset || !this.clientRequest?.reusedSocket) throw error;
      return this.sendTo(proxy ?? url, options, body, false);
    }
  }

  /** Closes the connection, unless the response was read to its end and the connection can be reused. */
  close(): void {
    this.stopListening();
    this.clientRequest?.destroy();
    this.tunnel?.destroy();
  }

  private abort(error: Error): void {
    (this.response ?? this.clientRequest)?.destroy(error);
  }

  private async openTunnel(proxy: URL): Promise<void> {
    const { url } = this.request;
    const authority = `${url.hostname}:${getPort(url)}`;
    const headers = { host: authority, ...createProxyHeaders(proxy) };
    const response = await this.sendTo(
      proxy,
      { method: 'CONNECT', path: authority, headers },
      undefined,
      false,
    );
    const status = response.statusCode!;
    if (!isSuccess(status)) throw new Error(`the proxy answered CONNECT with ${formatStatus(status)}`);
  }

  private sendTo(
    server: URL,
    options: RequestOptions & { readonly socket?: Socket | undefined },
    body: Uint8Array | undefined,
    reusesConnection: boolean,
  ): Promise<IncomingMessage> {
    const { run, task } = this.cx;
    const host = getHostName(server);
    return new Promise((resolve, reject) => {
      task.throwIfCancelled(undefined);
      const clientRequest = (this.clientRequest = getProtocolModule(server).request({
        ...options,
        host,
        port: getPort(server),
        // Node would take the TLS server name from the `Host` header, which does not name a proxy.
        servername: process.getBuiltinModule('node:net').isIP(host) ? '' : host,
        agent: getAgent(run, server, reusesConnection),
        maxHeaderSize: MAX_HEADER_SIZE,
      } as RequestOptions));
      clientRequest
        .on('socket', (socket) => this.startTimeout(clientRequest, socket))
        .on('response', (response) => resolve((this.response = response)))
        .on('connect', (response, socket) => {
          // The TLS socket on the tunnel reports its errors.
          this.tunnel = socket.on('error', () => undefined);
          resolve(response);
        })
        .on('error', reject)
        .on('close', () => reject(new Error('the connection closed without a response')))
        .end(body);
    });
  }

  /** Aborts after the request's timeout passes with no activity on `socket`. */
  private startTimeout(clientRequest: ClientRequest, socket: Socket): void {
    const { timeoutSeconds } = this.request;
    const restart = (): void => void socket.setTimeout(timeoutSeconds * 1000);
    let isClosed = false;
    const checkForStall = async (): Promise<void> => {
      const { connecting, bytesRead } = socket;
      // Time that passed while the event loop was blocked, or the output was full, is not the server's delay.
      await pollEventLoop();
      if (isClosed) return;
      const hasProgress = socket.connecting !== connecting || socket.bytesRead !== bytesRead;
      if (hasProgress || this.response?.readableLength || this.response?.complete) return restart();
      const awaited = connecting ? 'a connection' : this.response ? 'the rest of the response' : 'a response';
      this.abort(new TimeoutError(`timed out after ${timeoutSeconds} s waiting for ${awaited}`));
    };
    const onTimeout = (): void => void checkForStall();
    restart();
    socket.on('timeout', onTimeout);
    clientRequest.once('close', () => {
      isClosed = true;
      socket.off('timeout', onTimeout);
    });
  }
}

function createWireHeaders({ url, headers, body }: HttpRequest): OutgoingHttpHeaders {
  const authorization = getBasicCredentials(url);
  return {
    host: url.host,
    ...(authorization && { authorization }),
    ...Object.fromEntries(headers),
    ...(body && { 'content-length': body.length }),
  };
}

function createProxyHeaders(proxy: URL): OutgoingHttpHeaders {
  const credentials = getBasicCredentials(proxy);
  return credentials ? { 'proxy-authorization': credentials } : {};
}
