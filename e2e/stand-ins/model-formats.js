// How a step of the scripted model looks in the APIs that Codex, OpenCode and Gemini CLI call.
import { randomUUID } from 'node:crypto';

function openaiResponses({ text, tool, input }) {
  const id = randomUUID();
  const events = [{ type: 'response.created', response: { id } }];
  if (text) {
    const item = { type: 'message', id: `msg_${id}`, role: 'assistant', content: [] };
    events.push(
      { type: 'response.output_item.added', item },
      { type: 'response.output_text.delta', item_id: item.id, delta: text },
      { type: 'response.output_item.done', item: { ...item, content: [{ type: 'output_text', text }] } },
    );
  }
  if (tool) {
    const item = { type: 'function_call', call_id: id, name: tool, arguments: JSON.stringify(input) };
    events.push({ type: 'response.output_item.done', item });
  }
  const usage = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
  return [...events, { type: 'response.completed', response: { id, usage } }];
}

function openaiChat({ text, tool, input }) {
  const id = randomUUID();
  const call = { index: 0, id, type: 'function', function: { name: tool, arguments: JSON.stringify(input) } };
  const delta = { role: 'assistant', content: text, tool_calls: tool && [call] };
  const choice = { index: 0, delta, finish_reason: tool ? 'tool_calls' : 'stop' };
  return [{ id, choices: [choice], usage: { prompt_tokens: 1000, completion_tokens: 100 } }];
}

function gemini({ text, tool, input }) {
  const parts = [text && { text }, tool && { functionCall: { name: tool, args: input } }].filter(Boolean);
  return [
    {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 100, totalTokenCount: 1100 },
    },
  ];
}

const FORMATS = [
  [/\/responses$/, openaiResponses],
  [/\/chat\/completions$/, openaiChat],
  [/:streamGenerateContent/, gemini],
];

/** The function that streams a step in the format that `url` asks for, if it is one of these. */
export function otherFormat(url) {
  const events = FORMATS.find(([pattern]) => pattern.test(url))?.[1];
  if (!events) return undefined;
  return (response, _model, step) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events(step)) response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.end();
  };
}
