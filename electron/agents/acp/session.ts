import type { ClientContext, NewSessionRequest, SessionConfigOption } from '@agentclientprotocol/sdk';
import type { AgentLaunch } from '../agent.ts';
import { isGone } from './failures.ts';

export interface Session {
  sessionId: string;
  takesImages: boolean;
  /** The system prompt, if the agent has no place for one and it must lead the first message. */
  preface: string;
  /** Whether the agent keeps the system prompt through compaction. */
  keepsSystemPrompt: boolean;
  /** The agent's own list of what can be set, such as its model. */
  options: SessionConfigOption[];
}

/** Opens a new session or the one to resume. Null means that the one to resume is gone. */
export async function openSession(
  agent: ClientContext,
  launch: AgentLaunch,
  systemPrompt: string,
): Promise<Session | null> {
  const { agentCapabilities: can } = await agent.request('initialize', {
    protocolVersion: 1,
    clientCapabilities: { session: { notices: {} } },
  });
  const native = Boolean(systemPrompt && can?.sessionCapabilities?.systemPrompt);
  const request: NewSessionRequest = {
    cwd: launch.cwd,
    mcpServers: (launch.mcpServers ?? []).map(({ name, command, args, env }) => ({
      name,
      command,
      args,
      env: Object.entries(env).map(([variable, value]) => ({ name: variable, value })),
    })),
    ...(native && { systemPrompt: { mode: 'append', content: [{ type: 'text', text: systemPrompt }] } }),
  };
  const session = (sessionId: string, options?: SessionConfigOption[] | null): Session => ({
    sessionId,
    takesImages: can?.promptCapabilities?.image ?? false,
    // Codex takes a new system prompt on resume, but sends the old one until the next compaction.
    preface: native && !launch.resume ? '' : systemPrompt,
    keepsSystemPrompt: native,
    options: options ?? [],
  });

  const { resume: sessionId } = launch;
  if (!sessionId) {
    const opened = await agent.request('session/new', request);
    return session(opened.sessionId, opened.configOptions);
  }
  if (!can?.loadSession && !can?.sessionCapabilities?.resume) return null;
  try {
    // Unlike loading, resuming does not send the whole history back.
    const opened = await (can.sessionCapabilities?.resume
      ? agent.request('session/resume', { ...request, sessionId })
      : agent.request('session/load', { ...request, sessionId }));
    return session(sessionId, opened.configOptions);
  } catch (error) {
    if (isGone(error)) return null;
    throw error;
  }
}

/** Sets the session's model, and returns whether the agent offers a way to. */
export async function chooseModel(
  agent: ClientContext,
  { sessionId, options }: Session,
  model: string,
): Promise<boolean> {
  const option = options.find(({ category }) => category === 'model');
  if (option && option.currentValue !== model)
    await agent.request('session/set_config_option', { sessionId, configId: option.id, value: model });
  return Boolean(option);
}
