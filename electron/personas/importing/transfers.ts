import type {
  Exported,
  Format,
  FoundPlace,
  Imported,
  ImportReview,
} from '../../../shared/persona-formats.ts';
import { BLANK_FIELDS, type PersonaFields } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Context } from '../../context.ts';
import type { Personas } from '../personas.ts';
import type { Findings } from './review.ts';

type OpenReview = Findings & { projectId?: number };

/** Brings personas in from other tools' files, and writes them out again. */
export class Transfers {
  readonly #context: Context;
  readonly #personas: Personas;
  readonly #reviews = new Map<number, OpenReview>();
  #lastId = 0;

  constructor(context: Context, personas: Personas) {
    this.#context = context;
    this.#personas = personas;
  }

  /** Where other tools keep personas on this machine, and in the repository if one is given. */
  async found(repository?: string): Promise<FoundPlace[]> {
    const { usualPlaces } = await import('./usual-places.ts');
    return usualPlaces(await this.#context.environment(), repository);
  }

  /** Reads files and folders, and keeps what it read so that an import stores exactly what was shown. */
  async review(paths: string[], projectId?: number): Promise<ImportReview> {
    const id = ++this.#lastId;
    const { reviewPaths } = await import('./review.ts');
    // A repository may override one of the user's own, which is still there.
    const lists = await Promise.all([this.#personas.list(), this.#personas.list(projectId)]);
    const findings = await reviewPaths(paths, [...new Set(lists.flatMap(({ personas }) => personas))]);
    for (const older of this.#reviews.keys()) if (older < id) this.#reviews.delete(older);
    this.#reviews.set(id, { ...findings, projectId });
    return { id, candidates: findings.candidates, skipped: findings.skipped };
  }

  /** All that one candidate says. */
  async candidate(reviewId: number, index: number): Promise<PersonaFields> {
    const { extra, slug, ...fields } = this.#findings(reviewId, [index]).drafts[index]!;
    return { ...BLANK_FIELDS, ...fields };
  }

  /** Stores the chosen candidates. That does not accept their flagged text. */
  async accept(reviewId: number, indexes: number[]): Promise<Imported[]> {
    const { candidates, drafts, projectId } = this.#findings(reviewId, indexes);
    this.#reviews.delete(reviewId);
    const slugs = await this.#personas.addAll(
      indexes.map((index) => drafts[index]!),
      projectId,
    );
    return indexes.map((index, place) => {
      const { file, flagged } = candidates[index]!;
      return { file, slug: slugs[place]!, flagged };
    });
  }

  /** One persona as another tool reads it. */
  async export(slug: string, format: Format, projectId?: number): Promise<Exported> {
    const { exportPersona } = await import('../formats/export.ts');
    return exportPersona(await this.#personas.get(slug, projectId), format);
  }

  #findings(reviewId: number, indexes: number[]): OpenReview {
    const findings = this.#reviews.get(reviewId);
    if (findings && indexes.every((index) => findings.drafts[index])) return findings;
    throw new Problem('That review is no longer open.', 'Choose the files again.');
  }
}
