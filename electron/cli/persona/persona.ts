import { type Command, Option } from 'commander';
import { counted } from '../../../shared/counted.ts';
import type { PersonaInput } from '../../../shared/persona-input.ts';
import {
  ACCESS_LEVELS,
  EXECUTION_MODES,
  FIELD_LABELS,
  type Persona,
  PERSONA_FIELDS,
  type PersonaField,
} from '../../../shared/persona.ts';
import { problemText } from '../../../shared/problem.ts';
import { action, type Call, subcommand } from '../command.ts';
import { TRUST_PERSONAS } from '../flags.ts';
import { indented, note, print, table } from '../terminal/output.ts';
import { addCatalogCommands } from './catalog.ts';
import { addFactsCommand } from './facts.ts';
import { addScanCommand } from './scan.ts';
import { addPersonaImportCommands } from './transfers.ts';
import { addUseCommands } from './uses.ts';

const HINTS: Partial<Record<PersonaField, string>> = {
  executionMode: EXECUTION_MODES.join(', '),
  keywords: 'words and phrases, separated by commas',
  tags: 'separated by commas',
  traits: 'YAML or JSON, such as "{patience: high}"',
  access: ACCESS_LEVELS.join(', '),
  expects: 'MCP servers that you configure, separated by commas',
  requires: 'capabilities that its agent needs, separated by commas',
};

/** Adds `persona` and its subcommands. */
export function addPersonaCommands(program: Command): void {
  const persona = program.command('persona').description('list and edit personas');

  subcommand(persona, 'list', 'list the personas; custom ones are marked *')
    .addOption(TRUST_PERSONAS)
    .action(
      action<{ trust?: boolean }>(async (call) => {
        const { options } = call;
        const personas = await listNotingProblems(call);
        personas.forEach(noteWarnings);
        const rows = personas.map(
          ({ slug, role, builtIn, modified, executionMode, access, source, warnings }) => ({
            slug,
            role,
            builtIn,
            modified,
            executionMode,
            access,
            source,
            warnings,
          }),
        );
        print(options, rows, () =>
          table(
            rows.map((row) => [
              row.builtIn ? row.slug : `${row.slug} *`,
              row.role,
              row.executionMode,
              { full: '', 'read-only': 'read-only', none: 'no tools' }[row.access],
              row.source.kind === 'repository' ? 'repository' : row.modified ? 'modified' : '',
            ]),
          ),
        );
      }),
    );

  subcommand(persona, 'show <slug>', 'print one persona')
    .addOption(TRUST_PERSONAS)
    .action(
      action<{ trust?: boolean }>(async (call) => {
        const { services, args, options, projectId } = call;
        await listNotingProblems(call);
        const found = await services.personas.get(args[0]!, await projectId(), options.trust);
        noteWarnings(found);
        print(options, found, describe);
      }),
    );

  const set = subcommand(persona, 'set <slug>', 'change fields of a persona; a new slug adds a custom one');
  for (const field of PERSONA_FIELDS) {
    const dashed = field.replace(/[A-Z]/g, '-$&').toLowerCase();
    set.option(`--${dashed} <text>`, HINTS[field] ?? FIELD_LABELS[field].toLowerCase());
    if (dashed !== field) set.addOption(new Option(`--${field} <text>`).hideHelp());
  }
  set
    .hook('preAction', () => {
      if (!PERSONA_FIELDS.some((field) => field in set.opts()))
        set.error('error: give at least one field, such as --role');
    })
    .action(
      action<Partial<Record<PersonaField, string>>>(async (call) => {
        const { services, args, options, projectId } = call;
        const { repo, json, ...changes } = options;
        const before = await listNotingProblems(call);
        const saved = await services.personas.save(
          args[0]!,
          changes as PersonaInput,
          undefined,
          await projectId(),
        );
        const isNew = !before.some((other) => other.slug === saved.slug);
        print(options, saved, () =>
          isNew
            ? `Added the custom persona ${saved.slug}.`
            : `Saved ${saved.slug}${saved.source.file ? ` in ${saved.source.file}` : '.'}`,
        );
      }),
    );

  addFactsCommand(persona);
  addUseCommands(persona);
  addScanCommand(persona);
  addPersonaImportCommands(persona);
  addCatalogCommands(persona);

  subcommand(persona, 'reset <slug>', 'drop your changes to one built-in persona').action(
    action(async (call) => {
      const { services, args, options, projectId } = call;
      const { kept } = await services.personas.reset(args[0]!, await projectId());
      if (kept) note(`Its file is kept in ${kept}`);
      await listNotingProblems(call);
      print(
        options,
        await services.personas.getLoaded(args[0]!, await projectId()),
        ({ slug: reset, source }) =>
          source.file
            ? `Your own changes are gone, but ${source.file} still applies.`
            : `${reset} is at its default.`,
      );
    }),
  );

  subcommand(persona, 'restore-defaults', 'reset every built-in persona, keeping a dated backup')
    .option('--all', 'remove custom personas too')
    .action(
      action<{ all?: boolean }>(async (call) => {
        const { services, options } = call;
        const { count, backup, kept } = await services.personas.restoreDefaults({
          removeCustom: Boolean(options.all),
        });
        const shared = (await listNotingProblems(call)).filter(({ source }) => source.kind === 'repository');
        if (shared.length > 0)
          note(`The repository’s files (${counted(shared.length, 'persona')}) stay, and still apply.`);
        print(options, { removed: count, backup, kept }, () =>
          [
            count > 0 ? 'Restored the defaults.' : 'You have changed no built-in persona.',
            backup && `The earlier file is kept as ${backup}`,
            kept && `The removed Markdown files are in ${kept}`,
          ]
            .filter(Boolean)
            .join('\n'),
        );
      }),
    );
}

async function listNotingProblems({ services, options, projectId }: Call<object>): Promise<Persona[]> {
  const { personas, problems, untrusted } = await services.personas.list(
    await projectId(),
    'trust' in options,
  );
  for (const problem of problems) note(problemText(problem));
  if (untrusted) note(`${untrusted} is left out until you trust the repository.`);
  return personas;
}

function noteWarnings({ slug, warnings }: Persona): void {
  for (const warning of warnings) note(`${slug}: ${warning}`);
}

function describe(persona: Persona): string {
  const { slug, traits, builtIn, modified, source } = persona;
  const facts = [
    ['Slug', `${slug} (${builtIn ? 'built in' : 'custom'}${modified ? ', modified' : ''})`],
    ['Source', source.file ?? ''],
    ...(
      [
        'role',
        'title',
        'executionMode',
        'access',
        'keywords',
        'tone',
        'style',
        'author',
        'tags',
        'expects',
        'requires',
      ] as const
    ).map((field) => [FIELD_LABELS[field], [persona[field]].flat().join(', ')]),
    [FIELD_LABELS.traits, Object.keys(traits).length > 0 ? JSON.stringify(traits) : ''],
  ];
  const texts = (
    ['description', 'systemPrompt', 'developmentGuidance', 'planningPrompt', 'implementationPrompt'] as const
  )
    .filter((field) => persona[field])
    .map((field) => `${FIELD_LABELS[field]}\n${indented(persona[field])}`);
  return [table(facts.filter(([, value]) => value)), ...texts].join('\n\n');
}
