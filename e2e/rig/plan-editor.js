/** Sends one of the window's requests to the main process, and gives its answer. */
export async function ask(page, name, input) {
  await page.getByRole('navigation').waitFor();
  const { value, problem } = await page.evaluate((call) => window.rolecall.request(...call), [name, input]);
  if (problem) throw new Error(problem.message);
  return value;
}

/** Stores a plan, opens it in the editor and gives its id. */
export async function openPlan(page, content) {
  const [project] = await ask(page, 'projects.list', {});
  const { id } = await ask(page, 'plans.create', { projectId: project.id, content });
  await page.getByRole('navigation').getByRole('button', { name: 'Planner' }).click();
  await page.getByRole('option', { name: content.epic.title }).click();
  await page.getByLabel('Epic title').waitFor();
  return id;
}
