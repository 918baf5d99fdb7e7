import { firstSync } from '../first-sync.js';

export default async function syncSlow(bench) {
  for (const count of [5_000, 50_000]) await firstSync(bench, count, { once: true });
}
