/** The protocol's rules for messages before `initialize` and after `shutdown`, which the library omits. */
import {
  createConnection,
  ErrorCodes,
  ExitNotification,
  InitializeRequest,
  Message,
  ResponseError,
  ShutdownRequest,
  StreamMessageReader,
  StreamMessageWriter,
  type Connection,
  type MessageStrategy,
  type ResponseMessage,
} from 'vscode-languageserver/node';

type ServerState = 'uninitialized' | 'running' | 'shut-down';

/** Creates a connection on standard input and output. The process exits at the end of the input. */
export function createStdioConnection(): Connection {
  const reader = new StreamMessageReader(process.stdin);
  const writer = new StreamMessageWriter(process.stdout);
  let state: ServerState = 'uninitialized';

  const messageStrategy: MessageStrategy = {
    handleMessage(message, dispatchMessage) {
      if (Message.isRequest(message)) {
        const error = findRequestError(state, message.method);
        if (error) {
          const response: ResponseMessage = { jsonrpc: '2.0', id: message.id, error: error.toJson() };
          return writer.write(response);
        }
        state = message.method === ShutdownRequest.type.method ? 'shut-down' : 'running';
      }
      const isDropped =
        state !== 'running' &&
        Message.isNotification(message) &&
        message.method !== ExitNotification.type.method;
      return isDropped ? undefined : dispatchMessage(message);
    },
  };
  reader.onClose(() => process.exit(state === 'shut-down' ? 0 : 1));
  return createConnection(reader, writer, { messageStrategy });
}

function findRequestError(state: ServerState, method: string): ResponseError | undefined {
  const isInitialize = method === InitializeRequest.method;
  switch (state) {
    case 'uninitialized':
      return isInitialize
        ? undefined
        : new ResponseError(ErrorCodes.ServerNotInitialized, `received '${method}' before 'initialize'`);
    case 'running':
      return isInitialize
        ? new ResponseError(ErrorCodes.InvalidRequest, "received a second 'initialize'")
        : undefined;
    case 'shut-down':
      return new ResponseError(ErrorCodes.InvalidRequest, `received '${method}' after 'shutdown'`);
  }
}
