import { describe, expect, test } from 'vitest';
import { setUpJira } from '../../../e2e/rig/jira.js';
import { GERMAN } from '../../../e2e/stand-ins/jira-locale.js';
import { ACCEPTANCE_CRITERIA, PIXEL, TEAM } from '../../../e2e/stand-ins/jira-site.js';

describe.each(['cloud', 'scoped', 'datacenter'])('details on %s', (flavour) => {
  test('hold every comment, child and blocker, however short the pages', async () => {
    const comments = Array.from({ length: 7 }, (_, index) => `Note ${index}`);
    const { tracker, site } = await setUpJira(flavour, {
      issues: [
        { title: 'Elsewhere', project: 'OPS' },
        { title: 'Epic', epic: true, comments, blockedBy: ['OPS-1'] },
        ...['A', 'B', 'C', 'D'].map((title) => ({ title, parent: 1 })),
        { title: 'Step', type: 'Sub-task', parent: 2, state: 'closed' },
      ],
    });
    site.pageCap = 3;
    site.link(site.linkTypes[0], site.find(3), site.find(1));
    const epic = await tracker.details('SHOP-1');
    expect(epic.comments.map(({ body }) => body)).toEqual(comments);
    expect(epic.children.map(({ title }) => title)).toEqual(['A', 'B', 'C', 'D']);
    expect(epic.blockers).toMatchObject([{ key: 'OPS-1', foreign: true, url: `${site.url}/browse/OPS-1` }]);
    expect(await tracker.details('SHOP-2')).toMatchObject({
      parent: { key: 'SHOP-1', title: 'Epic' },
      children: [{ key: 'SHOP-6', state: 'closed' }],
    });
  });

  test('hold the non-empty text fields, which an edit does not write to the description', async () => {
    const fields = {
      environment: 'Safari 19',
      [ACCEPTANCE_CRITERIA]: '- Adds up\n- Rounds',
      [TEAM]: '*Web*',
      customfield_1: 3,
    };
    const { tracker, site, jira } = await setUpJira(flavour, {
      issues: [{ title: 'Bug', body: 'Text', fields }, { title: 'Plain' }],
    });
    site.translations = GERMAN;
    expect((await tracker.details('SHOP-1')).textFields).toEqual([
      { id: ACCEPTANCE_CRITERIA, name: 'Acceptance Criteria', body: '- Adds up\n- Rounds' },
      { id: TEAM, name: 'Team', body: '\\*Web\\*' },
      { id: 'environment', name: 'Umgebung', body: 'Safari 19' },
    ]);
    expect((await tracker.details('SHOP-2')).textFields).toEqual([]);

    const { body } = await tracker.get('SHOP-1');
    expect((await tracker.update('SHOP-1', { body: `${body} edited` })).body).toBe('Text edited');
    expect(Object.keys(jira.requests.find(({ method }) => method === 'PUT').body.fields)).toEqual([
      'description',
    ]);
  });

  test('list attached images, which are fetched with the token kept to Jira', async () => {
    const attachments = [
      { name: 'cart (1).png' },
      { name: 'log.txt', mimeType: 'text/plain' },
      { name: 'other.png' },
    ];
    const { tracker, jira } = await setUpJira(flavour, {
      issues: [{ title: 'Bug', body: '![](cart (1).png)', attachments, comments: ['![](other.png)'] }],
    });
    const { images, comments } = await tracker.details('SHOP-1');
    expect(images.map(({ name }) => name)).toEqual(['cart (1).png', 'other.png']);
    expect((await tracker.get('SHOP-1')).body).toContain(`](${images[0].url})`);
    expect(comments[0].body).toContain(`](${images[1].url})`);
    expect(await tracker.image(images[0].url)).toEqual({
      mediaType: 'image/png',
      bytes: new Uint8Array(PIXEL),
    });
    expect(jira.mediaHeaders.map(({ authorization }) => authorization)).toEqual(
      flavour === 'datacenter' ? [] : [undefined],
    );
    for (const url of [`${jira.url}/rest/api/3/myself`, `${jira.gatewayUrl}/secure/attachment/1/a.png`])
      await expect(tracker.image(url)).rejects.toThrow('is not attached');
  });
});
