// A scripted stand-in for the model providers' APIs, so that the real agents run with no account.
import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen, sendJson } from './listen.js';
import { otherFormat } from './model-formats.js';

const ERROR_TYPES = { 400: 'invalid_request_error', 401: 'authentication_error', 429: 'rate_limit_error' };
const newId = (prefix) => prefix + randomUUID().replaceAll('-', '');

/** A step that runs a shell command. */
export const bash = (command) => ({ tool: 'Bash', input: { command } });

/** A step that gives the structured answer that the agent was asked for. */
export const answerWith = (input) => ({ tool: 'StructuredOutput', input });

/** The steps of an agent that writes one file, commits it and reports. */
export const commitFile = (name, text = 'done') => [
  bash(`echo ${text} > ${name} && git add ${name} && git commit -qm "Add ${name}"`),
  { text: `Added ${name} and committed it.` },
];

/** All the text in a request's messages, and in its system prompt. */
export const userText = (request) => textOf(request.messages.map((message) => message.content));
export const systemText = (request) => textOf(request.system);
/** The text of a message, a block or a list of them. */
export const textOf = (part) => {
  if (Array.isArray(part)) return part.map(textOf).join('\n');
  return typeof part === 'string' ? part : (part?.text ?? (part?.content ? textOf(part.content) : ''));
};

async function streamReply(response, model, step) {
  const send = (type, fields) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  const blocks = [];
  if (step.text) {
    const words = step.text.split(/(?<=\s)/);
    blocks.push([{ type: 'text', text: '' }, words.map((text) => ({ type: 'text_delta', text }))]);
  }
  if (step.tool) {
    const delta = { type: 'input_json_delta', partial_json: JSON.stringify(step.input) };
    blocks.push([{ type: 'tool_use', id: newId('toolu_'), name: step.tool, input: {} }, [delta]]);
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const usage = { input_tokens: 1000, output_tokens: 1 };
  send('message_start', {
    message: { id: newId('msg_'), type: 'message', role: 'assistant', model, content: [], usage },
  });
  for (const [index, [block, deltas]] of blocks.entries()) {
    send('content_block_start', { index, content_block: block });
    for (const delta of deltas) {
      if (response.destroyed) return;
      send('content_block_delta', { index, delta });
      if (step.wordMs) await sleep(step.wordMs);
    }
    await step.holdOpen;
    send('content_block_stop', { index });
  }
  send('message_delta', {
    delta: { stop_reason: step.tool ? 'tool_use' : 'end_turn' },
    usage: { output_tokens: 100 },
  });
  send('message_stop');
  response.end();
}

// Side work, such as naming the conversation, comes without tools, but so does a persona that has none. Only Codex's has them.
const isSideWork = (body) =>
  body.tools?.length
    ? /short title for a conversation/.test(textOf(body.input?.at(-1)))
    : !JSON.stringify(body).includes('# Your role');

/**
 * Starts the model. Each request takes the next of `model.steps`, or, if `model.respond` is set, what
 * that returns for the request. A step is `{ text, tool, input, wordMs, holdOpen }`, `{ status, headers, message }`,
 * `{ hang: true }`, or a function of the request that gives one. `model.requests` keeps the requests.
 */
export async function startModel() {
  const model = { steps: [], requests: [], respond: null };
  const server = await listen(async (request, response) => {
    const reply = /\/messages(\?|$)/.test(request.url) ? streamReply : otherFormat(request.url);
    if (!reply || request.method !== 'POST') return sendJson(response, 404, {});
    const body = await json(request);
    if (isSideWork(body)) return reply(response, body.model, { text: 'Untitled' });
    model.requests.push({ ...body, url: request.url });
    const next = model.respond ?? model.steps.shift() ?? { text: 'The script has no more steps.' };
    const step = typeof next === 'function' ? await next(body) : next;
    if (step.hang) return;
    if (!step.status) return reply(response, body.model, step);
    const error = {
      code: step.status,
      type: ERROR_TYPES[step.status] ?? 'api_error',
      message: step.message ?? `Scripted ${step.status}`,
    };
    sendJson(response, step.status, { type: 'error', error }, step.headers);
  });
  return Object.assign(model, server);
}
