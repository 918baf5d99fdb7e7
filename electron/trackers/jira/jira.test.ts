import { setUpJira } from '../../../e2e/rig/jira.js';
import { trackerContract } from '../../../e2e/rig/tracker-contract.js';

for (const flavour of ['cloud', 'scoped', 'datacenter'])
  trackerContract(`Jira (${flavour})`, async () => (await setUpJira(flavour)).tracker);
