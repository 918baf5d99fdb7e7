import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { type Command, Option } from 'commander';
import { issueDirectives } from '../../shared/issue-directives.ts';
import { Problem, problemText } from '../../shared/problem.ts';
import { PERMISSION_MODES, type RunRequest } from '../../shared/run.ts';
import { topFolder } from '../git/top-folder.ts';
import { action, type Call, repeated, subcommand } from './command.ts';
import { follow } from './terminal/follow.ts';
import { note, print } from './terminal/output.ts';

type RunOptions = Omit<RunRequest, 'projectId' | 'key'> & { dryRun?: boolean; issueDirectives?: boolean };

export const PERMISSIONS = new Option(
  '--permissions <mode>',
  'what the agent may do unasked (default: ask)',
).choices(PERMISSION_MODES);
export const BASE = new Option('--base <branch>', 'the branch to start from');
export const AGENT = new Option('--agent <name>', 'a named agent, or claude, codex, gemini or opencode');
export const MODEL = new Option('--model <model>', 'the model that it uses');
export const ALLOW = new Option(
  '--allow <rule>',
  'allow without asking, like Bash or "Bash(npm test:*)", also after a resume or retry; may be repeated',
).argParser(repeated);
export const TRUST = new Option(
  '--trust',
  'let the repository’s own hooks and commands take effect in this run, also after a resume or retry',
);

/** Converts `directory`, which is relative to `--repo` or the current directory, to a POSIX path from the repository root. */
async function resolveDirectory({ options, services }: Call<object>, directory: string): Promise<string> {
  const startDirectory = await realpath(options.repo ?? '.');
  const root = await topFolder({ path: startDirectory, env: await services.environment() });
  return path.relative(root, path.resolve(startDirectory, directory)).split(path.sep).join('/');
}

export function addRunCommand(program: Command): void {
  subcommand(program, 'run <key>', 'start an agent on an issue, in a new worktree and branch')
    .option('--persona <slug>', 'use this persona instead of the issue’s')
    .addOption(AGENT)
    .addOption(MODEL)
    .option('--directives <text>', 'replace the persona’s guidance and implementation directive')
    .addOption(
      new Option('--issue-directives', 'use the Directives that the issue carries').conflicts('directives'),
    )
    .option('--notes <text>', 'anything else that the agent should know')
    .addOption(PERMISSIONS)
    .addOption(BASE)
    .option('--directory <dir>', 'start the agent in this directory of the repository, such as a package')
    .addOption(ALLOW)
    .addOption(TRUST)
    .option('--dry-run', 'print what the agent would be told, and start nothing')
    .action(
      action<RunOptions>(async (call) => {
        const { services, args, options } = call;
        const { persona, notes, permissions, allow, trust, base, agent, model } = options;
        const projectId = (await call.project()).id;
        if (trust) services.personas.trustForNow(projectId);
        // A fallback to the cached issue is reported once, among the run's warnings.
        const { key, route, body } = await services.issues.fresh(projectId, args[0]!);
        for (const problem of (await services.personas.list(projectId)).problems) note(problemText(problem));
        if (route.warning && !persona) note(route.warning);
        const carried = issueDirectives(body);
        if (options.issueDirectives && !carried)
          throw new Problem('This issue carries no Directives.', 'Leave out --issue-directives.');
        const directives = carried && options.issueDirectives ? carried : options.directives;
        if (carried && !options.issueDirectives)
          note(
            `This issue carries Directives, which apply only with --issue-directives:\n${carried.replace(/^/gm, '  ')}`,
          );
        else if (carried) note(`Using the issue’s Directives:\n${carried.replace(/^/gm, '  ')}`);
        const request: RunRequest = {
          projectId,
          key,
          persona,
          directives,
          notes,
          permissions,
          allow,
          trust,
          base,
          directory: options.directory && (await resolveDirectory(call, options.directory)),
          agent,
          model,
        };
        if (!options.dryRun) return follow(call, (audience) => services.runs.start(request, audience));

        const { persona: chosen, agent: used, prompt, warnings } = await services.runs.preview(request);
        warnings.forEach((warning) => note(warning));
        const plan = {
          persona: chosen.slug,
          agent: used,
          executionMode: chosen.executionMode,
          systemPrompt: prompt.system,
          prompt: prompt.message,
        };
        print(
          options,
          plan,
          () =>
            `──── Added to the system prompt (${chosen.slug})\n\n${prompt.system}\n\n──── First message\n\n${prompt.message}`,
        );
      }),
    );
}
