import type { PersonaReferences } from '../../shared/persona-references.ts';
import { sourcesOf, toSlug } from '../../shared/persona.ts';
import type { Agents } from '../agents/agents.ts';
import type { Context } from '../context.ts';
import type { Plans } from '../planner/plans.ts';
import type { Projects } from '../projects/projects.ts';
import { createRouter } from '../routing/route.ts';
import type { Settings } from '../settings/settings.ts';
import type { Pipelines } from '../stages/pipelines.ts';
import type { Personas } from './personas.ts';

const AMONG = 'project_id IN (SELECT value FROM json_each(?))';

interface Parts extends Context {
  projects: Projects;
  personas: Personas;
  plans: Plans;
  agents: Agents;
  pipelines: Pipelines;
  settings: Settings;
}

/** What refers to personas by slug: the default, choices for issues, plans, launch configs, stages and labels. */
export class PersonaUses {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Stores the persona for issues that nothing else decides, and returns its slug. */
  async setDefault(name: string, projectId?: number): Promise<string> {
    const { personas, settings, changes } = this.#parts;
    const { slug } = await personas.getLoaded(name, projectId);
    await settings.changeUser({ defaultPersona: slug });
    settings.launchPersona = undefined;
    changes.announce('issues');
    return slug;
  }

  /** Overrides the default persona until this process ends. */
  async overrideDefault(name: string, projectId?: number): Promise<void> {
    const { personas, settings, changes } = this.#parts;
    settings.launchPersona = (await personas.getLoaded(name, projectId)).slug;
    changes.announce('settings');
    changes.announce('issues');
  }

  /** What refers to a persona, in every project that sees it. */
  async references(name: string, projectId?: number): Promise<PersonaReferences> {
    const { personas, projects, pipelines, database } = this.#parts;
    const slug = toSlug(name);
    const persona = (await personas.list(projectId)).personas.find((each) => each.slug === slug);
    const isShared = persona && sourcesOf(persona.source).every(({ kind }) => kind === 'repository');
    const seeing = isShared ? [projectId!] : (await projects.list()).map(({ id }) => id);
    const ids = JSON.stringify(seeing);
    const stages = (await Promise.all(seeing.map((id) => pipelines.get(id)))).flatMap((each) => each.stages);
    const route = createRouter([{ slug, keywords: [] }]);
    const labels = database.all<{ value: string; issues: number }>(
      `SELECT value, count(*) AS issues FROM issue_tags
       WHERE tracker IN (SELECT id FROM trackers WHERE ${AMONG}) AND kind = 'label' AND value LIKE 'role%'
       GROUP BY value`,
      ids,
    );
    return {
      choices: database.get<{ count: number }>(
        `SELECT count(*) AS count FROM persona_choices WHERE persona = ? AND ${AMONG}`,
        ...[slug, ids],
      )!.count,
      labels: labels
        .filter(({ value }) => route({ title: '', body: '', labels: [value] }).source === 'label')
        .reduce((sum, { issues }) => sum + issues, 0),
      plans: this.#plansWith(slug, ids).map(({ title }) => title),
      agents: [...new Set((await this.#configsWith(slug, persona?.id)).map(({ agent }) => agent))],
      stages: [
        ...new Set(stages.filter((stage) => toSlug(stage.persona ?? '') === slug).map((stage) => stage.name)),
      ],
      isDefault: await this.#isDefault(slug),
    };
  }

  /** Renames a persona and takes along what refers to it. Labels are the tracker's, and stay. */
  async rename(name: string, newName: string, projectId?: number): Promise<string> {
    const { personas, projects, plans, agents, pipelines, settings, database, changes } = this.#parts;
    const { slug: from, id: oldId } = await personas.getLoaded(name, projectId);
    const slug = await personas.rename(from, newName, projectId);
    // Another repository may have its own persona of the old name, or never have seen this one.
    const following: number[] = [];
    for (const { id } of await projects.list()) {
      const slugs = new Set((await personas.list(id)).personas.map((persona) => persona.slug));
      if (slugs.has(slug) && !slugs.has(from)) following.push(id);
    }
    const ids = JSON.stringify(following);
    database.run(`UPDATE persona_choices SET persona = ? WHERE persona = ? AND ${AMONG}`, slug, from, ids);
    for (const { id } of this.#plansWith(from, ids)) {
      const { epic, tasks, version } = await plans.get(id);
      const moved = tasks.map((task) => (task.persona === from ? { ...task, persona: slug } : task));
      await plans.save(id, { epic, tasks: moved }, version);
    }
    for (const id of following) {
      const pipeline = await pipelines.get(id);
      const playing = pipeline.stages.filter((stage) => toSlug(stage.persona ?? '') === from);
      for (const stage of playing) stage.persona = slug;
      if (playing.length > 0) await pipelines.set(id, pipeline);
    }
    for (const { agent, id } of await this.#configsWith(from, oldId))
      await agents.configs.set(agent, { libraryPersona: slug }, id);
    if (await this.#isDefault(from)) await settings.changeUser({ defaultPersona: slug });
    if (settings.launchPersona === from) settings.launchPersona = slug;
    changes.announce('issues');
    return slug;
  }

  async #isDefault(slug: string): Promise<boolean> {
    return toSlug((await this.#parts.settings.storedRouting()).defaultPersona) === slug;
  }

  async #configsWith(slug: string, personaId?: string): Promise<{ agent: string; id: string }[]> {
    return (await this.#parts.agents.configs.list()).flatMap(({ name, configs }) =>
      configs
        .filter(({ libraryPersona }) => libraryPersona === personaId || toSlug(libraryPersona) === slug)
        .map(({ id }) => ({ agent: name, id })),
    );
  }

  #plansWith(slug: string, projectIds: string): { id: string; title: string }[] {
    return this.#parts.database.all(
      `SELECT id, title FROM plans WHERE NOT deleted AND ${AMONG}
       AND EXISTS (SELECT 1 FROM json_each(content, '$.tasks') WHERE value ->> 'persona' = ?)`,
      ...[projectIds, slug],
    );
  }
}
