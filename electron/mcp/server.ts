import { finished } from 'node:stream/promises';
import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { problemText, report } from '../../shared/problem.ts';
import type * as Answers from './answers.ts';

const annotations = { readOnlyHint: true, openWorldHint: false };
const slug = z.string().max(200).describe('A persona’s slug, as list_personas gives it.');

/** The five tools. `asker` is first called when one of them is, so that connecting costs little. */
export function createServer(asker: () => Promise<Answers.Asker>): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });
  const answer = async (
    ask: (answers: typeof Answers, asker: Answers.Asker) => Promise<object>,
  ): Promise<CallToolResult> => {
    try {
      const text = JSON.stringify(await ask(await import('./answers.ts'), await asker()));
      return { content: [{ type: 'text', text }] };
    } catch (error) {
      return { content: [{ type: 'text', text: problemText(report(error)) }], isError: true };
    }
  };

  server.registerTool(
    'whoami',
    {
      description: 'Who am I? The persona that you are working under now, with its prompts and traits.',
      annotations,
    },
    () => answer((answers, who) => answers.whoAmI(who)),
  );
  server.registerTool(
    'list_personas',
    {
      description: 'List the personas in the library: slug, role and description.',
      inputSchema: z.object({
        offset: z.int().min(0).default(0),
        limit: z.int().min(1).max(200).default(50),
      }),
      annotations,
    },
    ({ offset, limit }) => answer((answers, who) => answers.listPersonas(who, offset, limit)),
  );
  server.registerTool(
    'get_persona',
    {
      description: 'Read one persona in full. It does not change yours.',
      inputSchema: z.object({ slug }),
      annotations,
    },
    (input) => answer((answers, who) => answers.getPersona(who, input.slug)),
  );
  server.registerTool(
    'recall_facts',
    {
      description:
        'Recall traits as facts: your own, one persona’s (slug), or those of the personas that a search finds (query).',
      inputSchema: z.object({ slug: slug.optional(), query: z.string().max(1000).optional() }),
      annotations,
    },
    (input) => answer((answers, who) => answers.recallFacts(who, input)),
  );
  server.registerTool(
    'route_issue',
    {
      description:
        'Say which persona suits an issue, and why. Give the key of one in this project, or a title.',
      inputSchema: z.object({
        key: z.coerce.string().max(200).optional(),
        title: z.string().max(1000).optional(),
        body: z.string().max(1_000_000).optional(),
        labels: z.array(z.string().max(200)).max(100).optional(),
      }),
      annotations,
    },
    (input) => answer((answers, who) => answers.routeIssue(who, input)),
  );
  return server;
}

/** Serves over stdio until the client hangs up. */
export async function serve(asker: () => Promise<Answers.Asker>): Promise<void> {
  const connection = serveStdio(() => createServer(asker), {
    onerror: ({ message }) => process.stderr.write(`${message}\n`),
  });
  await finished(process.stdin).catch(() => {});
  await connection.close();
}
