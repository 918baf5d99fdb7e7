import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { AgentMessage } from '../agent.ts';

/** Messages as one prompt. `preface` is a system prompt that the agent has no other place for. */
export function toPrompt(
  messages: AgentMessage[],
  { preface, takesImages, schema }: { preface: string; takesImages: boolean; schema?: object },
): ContentBlock[] {
  const text = [
    preface &&
      `<standing_instructions>\nThese hold from here on, in place of any earlier ones.\n\n${preface}\n</standing_instructions>`,
    ...messages.map((message) => message.text),
    schema &&
      `Your last message must be one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
  const images = takesImages ? messages.flatMap((message) => message.images) : [];
  return [
    // Agents take a prompt that starts with one of these for a command of their own, such as /logout.
    { type: 'text', text: /^\s*[/$]/.test(text) ? `Message: ${text}` : text },
    ...images.map(({ mediaType, bytes }): ContentBlock => ({
      type: 'image',
      mimeType: mediaType,
      data: Buffer.from(bytes).toString('base64'),
    })),
  ];
}

/** The JSON object in a reply, whatever fence or remark is around it. Undefined if there is none. */
export function answerIn(reply: string): unknown {
  const fenced = /^```(?:json)?\s*^(\{.*\})\s*^```/ims.exec(reply)?.[1];
  try {
    return JSON.parse(fenced ?? reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
