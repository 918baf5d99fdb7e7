import { randomBytes } from 'node:crypto';
import { findLoadError } from '../../shared/persona.ts';
import type { Plan, PlanContent, PlanFormat, PlanReading, PlanSummary } from '../../shared/plan.ts';
import { Problem } from '../../shared/problem.ts';
import type { Context } from '../context.ts';
import type { Issues } from '../issues/issues.ts';
import type { Personas } from '../personas/personas.ts';

const SUMMARY = 'id, title, task_count AS taskCount, updated_at AS updatedAt, epic_key AS epicKey';

type Row = Omit<Plan, keyof PlanContent> & { content: string };
type Origin = Partial<Pick<Plan, 'epicKey' | 'epicHome'>>;

function noPlan(id: string): Problem {
  return new Problem(`There is no plan “${id}”.`, 'It may have been deleted. See: rolecall plan list');
}

/** The stored plans, which every Rolecall process shares. */
export class Plans {
  readonly #context: Context;
  readonly #personas: Personas;
  readonly #issues: Issues;

  constructor(context: Context, personas: Personas, issues: Issues) {
    this.#issues = issues;
    this.#context = context;
    this.#personas = personas;
  }

  /** Newest first. Editing a plan does not move it. */
  async list(projectId: number): Promise<PlanSummary[]> {
    return this.#context.database.all<PlanSummary>(
      `SELECT ${SUMMARY} FROM plans WHERE project_id = ? AND NOT deleted ORDER BY created_at DESC, rowid DESC`,
      projectId,
    );
  }

  async get(id: string): Promise<Plan> {
    const { content, ...row } = this.#row(id);
    const { epic, tasks } = this.#context.database.parse<PlanContent>(content);
    return { ...row, epic, tasks };
  }

  /** What a plan file holds, with any fields that Rolecall does not know. */
  async content(id: string): Promise<PlanContent> {
    return this.#context.database.parse<PlanContent>(this.#row(id).content);
  }

  /** Checks and normalises a plan from any source. A task with no known persona is routed. */
  async read(projectId: number, content: unknown): Promise<PlanReading> {
    const { readPlan } = await import('./plan-file.ts');
    const { personas, problems } = await this.#personas.list(projectId);
    const route = await this.#issues.router(projectId);
    // The routed persona is stored in the plan, so a substitute would outlast the error.
    const loadError = findLoadError(problems);
    return readPlan(content, personas, (task) => {
      if (loadError) throw Problem.from(loadError);
      return route(task);
    });
  }

  async create(projectId: number, content: unknown, origin: Origin = {}): Promise<Plan> {
    return this.#insert(projectId, (await this.read(projectId, content)).content, origin);
  }

  /** Makes a plan from the text of a plan file. `source` names the file in messages. */
  async import(projectId: number, source: string, text: string): Promise<{ id: string; warnings: string[] }> {
    const { parsePlanJson } = await import('./parse-json.ts');
    const value = parsePlanJson(source, text, 'Correct it and import it again.');
    if (value === undefined) throw new Problem(`${source} is empty.`, 'A plan has an “epic” and “tasks”.');
    const { content, warnings } = await this.read(projectId, value);
    return { id: (await this.#insert(projectId, content, {})).id, warnings };
  }

  async export(id: string, format: PlanFormat): Promise<string> {
    const content = await this.content(id);
    if (format === 'json') return `${JSON.stringify(content, null, 2)}\n`;
    return (await import('./plan-file-markdown.ts')).planMarkdown(content);
  }

  /** Replaces the epic and the tasks, unless the plan has been saved since `version` was read. */
  async save(id: string, { epic, tasks }: PlanContent, version: number): Promise<Plan> {
    const { readDraft } = await import('./plan-file.ts');
    const stored = this.#row(id);
    const content = readDraft({ ...(JSON.parse(stored.content) as PlanContent), epic, tasks });
    const saved = this.#write(
      `UPDATE plans SET version = version + 1, updated_at = ?, title = ?, task_count = ?, content = ?
       WHERE id = ? AND version = ?`,
      [Date.now(), ...columnsOf(content), stored.id, version],
    );
    if (saved) return this.get(id);
    throw new Problem('This plan was changed elsewhere.', 'Load it again before you save.', 'version');
  }

  async delete(id: string): Promise<void> {
    this.#write('UPDATE plans SET deleted = 1 WHERE id = ?', [this.#row(id).id]);
  }

  /** Takes back a delete. */
  async restore(id: string): Promise<void> {
    if (!this.#write('UPDATE plans SET deleted = 0 WHERE id = ?', [id]))
      throw new Problem(
        `There is no plan “${id}”, deleted or not.`,
        'Use the id that “plan delete” printed.',
      );
  }

  #insert(
    projectId: number,
    content: PlanContent,
    { epicKey = null, epicHome = null }: Origin,
  ): Promise<Plan> {
    const [id, now] = [randomBytes(4).toString('hex'), Date.now()];
    this.#write(
      `INSERT INTO plans (id, project_id, created_at, updated_at, epic_key, epic_home, title, task_count, content)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [id, projectId, now, now, epicKey, epicHome, ...columnsOf(content)],
    );
    return this.get(id);
  }

  #row(id: string): Row {
    const row = this.#context.database.get<Row>(
      `SELECT id, project_id AS projectId, version, updated_at AS updatedAt, epic_key AS epicKey,
       epic_home AS epicHome, content FROM plans WHERE id = ? AND NOT deleted`,
      id.trim().toLowerCase(),
    );
    if (!row) throw noPlan(id);
    return row;
  }

  #write(sql: string, values: (string | number | null)[]): boolean {
    const changed = this.#context.database.run(sql, ...values) > 0;
    if (changed) this.#context.changes.announce('plans');
    return changed;
  }
}

function columnsOf(content: PlanContent): [title: string, taskCount: number, content: string] {
  return [content.epic.title, content.tasks.length, JSON.stringify(content)];
}
