import { InMemoryTransport, type JSONRPCMessage, type McpServer } from '@modelcontextprotocol/server';
import type { McpRelay } from '../agents/agent.ts';

/** Connects a server in this process, for an agent that carries its messages itself. */
export async function relayTo(server: McpServer): Promise<McpRelay> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const waiting = new Map<unknown, (reply: object) => void>();
  near.onmessage = (reply) => {
    if ('method' in reply) return;
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  };
  await server.connect(far);
  return async (message) => {
    const reply =
      'id' in message && 'method' in message
        ? new Promise<object>((resolve) => waiting.set(message.id, resolve))
        : null;
    await near.send(message as JSONRPCMessage);
    return reply;
  };
}
