import { expect, onTestFinished, test } from 'vitest';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { commitFile } from '../../e2e/stand-ins/model.js';
import { followStatuses, isNews } from './run-news.ts';

function statusesHeardBy(services) {
  const heard = [];
  onTestFinished(followStatuses(services, (run) => heard.push(run)));
  return {
    all: () => heard.map(({ status }) => status),
    news: () => heard.filter(isNews).map(({ status }) => status),
  };
}

test('a request and the end are news, once each', async () => {
  const { services, start, nextRequest } = await setUpRuns();
  const { news } = statusesHeardBy(services);
  const run = await start(commitFile('a.txt'), { attended: true });
  await expect.poll(news).toEqual(['waiting']);
  await services.runs.answer(run.id, (await nextRequest(run)).seq, { decision: 'allow' });
  await expect.poll(news).toEqual(['waiting', 'succeeded']);
});

test('a run that was waiting before the start, and is then interrupted, is no news', async () => {
  const { machine, services, start, nextRequest } = await setUpRuns();
  await nextRequest(await start(commitFile('a.txt'), { attended: true }));
  const { all, news } = statusesHeardBy(servicesOn(machine));
  await services.close();
  await expect.poll(all).toContain('interrupted');
  expect(news()).toEqual([]);
});
