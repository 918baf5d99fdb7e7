import { findLoadError, PERSONA_FIELDS, type Persona } from '../../shared/persona.ts';
import { Problem } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { factsOf, pageName } from '../personas/facts/page.ts';
import { paced } from '../processes/paced.ts';
import type { Services } from '../services.ts';

const MOST_RECALLED = 10;

/** Whom a server answers. */
export interface Asker {
  services: Pick<Services, 'personas' | 'applying' | 'facts' | 'issues'>;
  projectId: number | undefined;
  /** Whether the repository is trusted for this asker alone. */
  trust?: boolean;
  /** Asked anew each time, as a run's persona can be switched. */
  self: () => Promise<{ slug: string; run?: Run }>;
}

/** No persona's text leaves the server by another way than this. */
async function seen({ services, projectId, trust }: Asker, slug: string): Promise<Persona> {
  return services.applying.applied(await services.personas.get(slug, projectId, trust));
}

/** One persona in full. */
export async function getPersona(asker: Asker, slug: string): Promise<object> {
  const persona = await seen(asker, slug);
  return {
    slug: persona.slug,
    ...Object.fromEntries(PERSONA_FIELDS.map((field) => [field, persona[field]])),
  };
}

/** The asker's own persona, and its run if it has one. */
export async function whoAmI(asker: Asker): Promise<object> {
  const { slug, run } = await asker.self();
  return {
    ...(await getPersona(asker, slug)),
    ...(run && { run: { id: run.id, issue: run.issue.key, branch: run.branch } }),
  };
}

/** A page of the personas, without their prompts. */
export async function listPersonas(asker: Asker, offset: number, limit: number): Promise<object> {
  const { personas: loaded, problems } = await asker.services.personas.list(asker.projectId, asker.trust);
  const all = loaded.filter(({ slug }) => !findLoadError(problems, slug));
  const personas: object[] = [];
  await paced(all.slice(offset, offset + limit), async (listed) => {
    const { slug, role, description } = await seen(asker, listed.slug);
    personas.push({ slug, role, description });
  });
  return {
    total: all.length,
    personas,
    ...(problems.length > 0 && { errors: problems.map(({ message }) => message) }),
    ...(offset + limit < all.length && { nextOffset: offset + limit }),
  };
}

/** The facts of one persona, of those that a search finds, or else of the asker's own. */
export async function recallFacts(
  asker: Asker,
  { slug, query }: { slug?: string; query?: string },
): Promise<object> {
  if (slug && query) throw new Problem('Give a slug or a query, not both.');
  const slugs = query
    ? await asker.services.facts.search(query, MOST_RECALLED, asker.projectId, asker.trust)
    : [slug || (await asker.self()).slug];
  const pages = [];
  // The tables hold the text as it was written, flagged or not, so they only say which personas.
  for (const found of slugs) {
    const persona = await seen(asker, found);
    pages.push({ page: pageName(persona), slug: persona.slug, role: persona.role, facts: factsOf(persona) });
  }
  return { pages };
}

/** The persona that one of the project's issues, or a described one, would get. */
export async function routeIssue(
  { services: { issues, personas }, projectId, trust }: Asker,
  { key, title, body = '', labels = [] }: { key?: string; title?: string; body?: string; labels?: string[] },
): Promise<object> {
  if (!key && !title) throw new Problem('There is nothing to route.', 'Give an issue’s key, or a title.');
  if (key && projectId === undefined)
    throw new Problem('This server is outside any repository, so it knows no keys.', 'Give a title instead.');
  const route = key
    ? (await issues.get(projectId!, key)).route
    : (await issues.router(projectId))({ title: title!, body, labels });
  await personas.assertRouteValid(route, projectId, trust);
  const { persona, reason, warning } = route;
  return { persona, reason, warning };
}
