import { toSlug } from '../../shared/persona.ts';
import { type Route, ROUTING_DEFAULTS, type RoutingSettings } from '../../shared/routing.ts';
import type { IssueText } from './evidence.ts';
import { firstMatch } from './first-match.ts';
import { type Contender, createScorer, type ProjectKnowledge } from './score.ts';
import { verdictOf, type Verdict } from './verdict.ts';

/** Picks the persona for an issue. `choice` is the slug that the user picked for it, if any. */
export type Router = (issue: IssueText, choice?: string | null) => Route;

/** The user's settings and what is known of the project. A `warning` is passed on with every route. */
export type RouterOptions = Partial<RoutingSettings> & ProjectKnowledge & { warning?: string };

const KEYWORD_ORDER = [
  'game-dev',
  'data-engineer-dev',
  'frontend-web-dev',
  'devops-engineer',
  'software-architect',
  'non-headless-dev',
  'human-agent-copilot',
  'backend-dev',
];
const ROLE_LABEL = /^\s*role\s*:(.*)$/is;

/** Prepares routing for these personas: the user's choice, then a `role:` label, then the issue's words, then the default. */
export function createRouter(personas: Contender[], options: RouterOptions = {}): Router {
  const slugNamed = slugFinder(personas);
  const byWords = wordRule(personas, options);
  const wanted = options.defaultPersona || ROUTING_DEFAULTS.defaultPersona;
  const fallback = slugNamed(wanted);
  return (issue, choice) => {
    const chosen = choice && slugNamed(choice);
    const roles = issue.labels.flatMap((label) => {
      const name = ROLE_LABEL.exec(label)?.[1];
      return name === undefined ? [] : [{ label: label.trim(), slug: slugNamed(name) }];
    });
    const labelled = roles.find(({ slug }) => slug);

    const warnings = options.warning ? [options.warning] : [];
    if (choice && !chosen) warnings.push(`Your choice, “${choice}”, is no longer a persona.`);
    for (const { label, slug } of roles) {
      if (!slug) warnings.push(`The label “${label}” names no persona.`);
      else if (!chosen && slug !== labelled?.slug)
        warnings.push(`The label “${label}” names a second persona and is ignored.`);
    }

    const { winner, ranking, close } = byWords(issue);
    const route = (persona: string, source: Route['source'], reason: string): Route => ({
      ...{ persona, source, reason, ranking, close: close && !chosen && !labelled },
      ...(warnings.length > 0 && { warning: warnings.join(' ') }),
    });
    if (chosen) return route(chosen, 'choice', 'You chose this persona.');
    if (labelled?.slug) return route(labelled.slug, 'label', `It has the label “${labelled.label}”.`);
    if (winner) return route(winner.persona, 'keyword', winner.reason);
    if (!fallback) warnings.push(`The default persona in your settings, “${wanted}”, does not exist.`);
    return route(
      fallback ?? ROUTING_DEFAULTS.defaultPersona,
      'default',
      'No label or keyword matched, so this is the default.',
    );
  };
}

/** The issue without its `role:` labels, which give the answer and are no evidence for it. */
export function withoutRoles(issue: IssueText): IssueText {
  return { ...issue, labels: issue.labels.filter((label) => !ROLE_LABEL.test(label)) };
}

/** Finds a slug however it is spaced, preferring the one that is spelled that way. */
function slugFinder(personas: Contender[]): (name: string) => string | undefined {
  const squeeze = (name: string): string => toSlug(name).replace(/[-_]/g, '');
  const exact = new Set(personas.map(({ slug }) => slug));
  const loose = new Map(personas.map(({ slug }) => [squeeze(slug), slug]));
  return (name) => (exact.has(toSlug(name)) ? toSlug(name) : loose.get(squeeze(name)));
}

function wordRule(personas: Contender[], options: RouterOptions): (issue: IssueText) => Verdict {
  // Custom personas are not in the order, so they sort first.
  const ranked = personas.toSorted(
    (one, other) => KEYWORD_ORDER.indexOf(one.slug) - KEYWORD_ORDER.indexOf(other.slug),
  );
  if (options.routing === 'first-match') return firstMatch(ranked);
  const score = createScorer(ranked, options);
  return (issue) => verdictOf(score(withoutRoles(issue)));
}
