import { expect, test } from 'vitest';
import { setUp } from '../../../e2e/rig/vitest.js';
import { ACCEPTANCE_CRITERIA } from '../../../e2e/stand-ins/jira-site.js';
import { startJira } from '../../../e2e/stand-ins/jira.js';

test('the prompt has the text fields of a Jira issue, also from the cache, with one warning, when Jira stalls', async () => {
  const { machine, services, project } = await setUp();
  const fields = { environment: 'Safari 19', [ACCEPTANCE_CRITERIA]: '- Halves round up' };
  const jira = await startJira({ issues: [{ title: 'Totals are wrong', body: 'Rounding', fields }] });
  await jira.connect(machine, services);
  const request = { projectId: project.id, key: 'SHOP-1' };
  const { prompt } = await services.runs.preview(request);
  expect(prompt.message).toContain(
    'Rounding\n\n## Acceptance Criteria\n\n- Halves round up\n\n## Environment\n\nSafari 19\n</issue-',
  );

  jira.stallsMidBody = true;
  machine.env.ROLECALL_TRACKER_TIMEOUT = '0.02';
  await services.issues.fresh(project.id, 'SHOP-1');
  const cached = await services.runs.preview(request);
  expect(cached.prompt.message).toBe(prompt.message);
  expect(cached.warnings.filter((warning) => warning.includes('did not respond'))).toHaveLength(1);
});
