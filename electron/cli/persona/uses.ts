import type { Command } from 'commander';
import { referenceLines } from '../../../shared/persona-references.ts';
import { toSlug } from '../../../shared/persona.ts';
import { action, subcommand } from '../command.ts';
import { note, print } from '../terminal/output.ts';

const DRY_RUN = ['--dry-run', 'only say what refers to it'] as const;
const NOTHING = 'Nothing refers to it.';

/** Adds the `persona` subcommands that bear on what refers to a persona. */
export function addUseCommands(persona: Command): void {
  subcommand(
    persona,
    'default [slug]',
    'print or set the persona for issues that nothing else decides',
  ).action(
    action(async ({ services, args: [name], options, projectId }) => {
      const id = await projectId();
      if (name !== undefined) await services.personaUses.setDefault(name, id);
      const slug = toSlug((await services.settings.user()).defaultPersona);
      const { personas } = await services.personas.list(id);
      if (!personas.some((each) => each.slug === slug)) note(`There is no persona “${slug}” here.`);
      print(options, { slug }, () => (name === undefined ? slug : `The default persona is now ${slug}.`));
    }),
  );

  subcommand(persona, 'rename <slug> <new-slug>', 'give a custom persona another slug')
    .option(...DRY_RUN)
    .action(
      action<{ dryRun?: boolean }>(async ({ services, args: [name = '', to = ''], options, projectId }) => {
        const [from, id] = [toSlug(name), await projectId()];
        const references = await services.personaUses.references(name, id);
        const lines = referenceLines(from, references, 'rename');
        if (options.dryRun) return print(options, { references }, () => lines.join('\n') || NOTHING);
        const slug = await services.personaUses.rename(name, to, id);
        lines.forEach((line) => note(line));
        print(options, { from, slug, references }, () => `Renamed ${from} to ${slug}.`);
      }),
    );

  subcommand(persona, 'delete <slug>', 'delete a custom persona, or a repository’s file for one')
    .option(...DRY_RUN)
    .action(
      action<{ dryRun?: boolean }>(async ({ services, args: [name = ''], options, projectId }) => {
        const [slug, id] = [toSlug(name), await projectId()];
        const { source } =
          (await services.personas.list(id)).personas.find((each) => each.slug === slug) ?? {};
        const stays = source?.kind === 'repository' && source.over;
        const references = await services.personaUses.references(slug, id);
        const lines = stays ? [] : referenceLines(slug, references, 'delete');
        if (options.dryRun) {
          await services.personas.getLoaded(name, id);
          return print(
            options,
            { references },
            () => referenceLines(slug, references, 'delete').join('\n') || NOTHING,
          );
        }
        const { kept } = await services.personas.delete(name, id);
        lines.forEach((line) => note(line));
        if (kept) note(`Its file is kept in ${kept}`);
        print(options, { deleted: slug, kept, references }, () =>
          stays
            ? `Deleted the repository’s ${slug}; the persona that it overrode applies again.`
            : `Deleted ${slug}.`,
        );
      }),
    );
}
