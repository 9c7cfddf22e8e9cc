import type { Agent } from 'node:http';
import type { Socket } from 'node:net';
import { memoizeByKey } from '../../base/memoize.ts';
import type { Run } from '../../core/run.ts';

type ConnectingAgent = Agent & { createConnection(...args: unknown[]): Socket };

const getAgents = /* @__PURE__ */ memoizeByKey((_run: Run) => new Map<string, Agent>());

export function getProtocolModule({ protocol }: URL): Pick<typeof import('node:http'), 'Agent' | 'request'> {
  return process.getBuiltinModule(protocol === 'https:' ? 'node:https' : 'node:http');
}

/** Returns the agent of `run` for the scheme of `server`. Its connections are closed when `run` ends. */
export function getAgent(run: Run, server: URL, keepAlive: boolean): Agent {
  const agents = getAgents(run);
  const key = `${server.protocol}${keepAlive}`;
  const existingAgent = agents.get(key);
  if (existingAgent) return existingAgent;
  const agent = new (getProtocolModule(server).Agent)({ keepAlive }) as ConnectingAgent;
  const createConnection = agent.createConnection.bind(agent);
  agent.createConnection = (...args: unknown[]) => hideStderrOnDestroy(createConnection(...args));
  agents.set(key, agent);
  run.atEnd(() => agent.destroy());
  return agent;
}

/**
 * Has the purpose of `preventStderrInitialization`, which closes the handle early. A TLS socket cannot be closed
 * within its handshake callback, so this instead hides `process.stderr` while Node's own `_destroy` runs.
 */
function hideStderrOnDestroy(socket: Socket): Socket {
  const destroy = socket._destroy;
  socket._destroy = (error, callback) => {
    const property = Object.getOwnPropertyDescriptor(process, 'stderr')!;
    Object.defineProperty(process, 'stderr', { get: () => undefined });
    try {
      destroy.call(socket, error, callback);
    } finally {
      Object.defineProperty(process, 'stderr', property);
    }
  };
  return socket;
}
