import { afterEach, describe, expect, test, vi } from 'vitest';
import { setUpSync, TRACKERS } from '../../../e2e/rig/plan-sync.js';

afterEach(() => vi.useRealTimers());

describe.each(TRACKERS.filter((kind) => kind !== 'local'))('on %s', (kind) => {
  test.each(['failRequest', 'loseReply'])(
    '%s at each request of a first and a later sync does no harm',
    { timeout: 120_000 },
    async (fault) => {
      const rig = await setUpSync(kind);
      const { planSync, server, writes } = rig;
      vi.useFakeTimers({ toFake: ['Date'] });

      /** Whether the sync got as far as the fault. */
      async function syncThrough(id, at) {
        let count = 0;
        const mend = rig[fault](() => ++count === at);
        await planSync.sync(id).catch((error) => expect(count, error.stack).toBeGreaterThanOrEqual(at));
        mend();
        if (count < at) return false;
        vi.setSystemTime(Date.now() + 16 * 60_000);
        expect(await planSync.sync(id), `request ${at}`).toMatchObject({ left: [], problems: [] });
        return true;
      }

      let at = 0;
      for (let reached = true; reached;) {
        at++;
        const { id, edit, read } = await rig.newPlan();
        server.site?.issues.clear();
        const count = () => server.site?.issues.size ?? server.issues.length;
        const before = count();
        reached = await syncThrough(id, at);
        const { epic, tasks } = await planSync.keys(id);
        expect(await read('b'), `request ${at}`).toMatchObject({
          labels: ['role:frontend-web-dev'],
          parentKey: epic,
          blockers: [tasks.get('a')],
        });

        await edit(({ tasks: [a, b] }) => {
          Object.assign(a, { body: '* New __text__', persona: 'frontend-web-dev', dependsOn: ['b'] });
          b.dependsOn = [];
        });
        reached = (await syncThrough(id, at)) || reached;
        expect([await read('a'), await read('b')], `request ${at}`).toMatchObject([
          {
            body: expect.stringContaining('New'),
            labels: ['role:frontend-web-dev'],
            parentKey: epic,
            blockers: [tasks.get('b')],
          },
          { blockers: [] },
        ]);
        expect(count() - before, `request ${at}`).toBe(3);
        writes();
        expect(await planSync.sync(id)).toMatchObject({ created: 0, updated: 0, left: [] });
        expect(writes()).toEqual([]);
      }
      expect(at).toBeGreaterThan(15);
    },
  );
});
