import { defineConfig } from 'playwright/test';

const LONG = /(trackers|crashes)\.spec\.js$/;

export default defineConfig({
  testDir: 'e2e/specs',
  // Generous, so that only a hang trips them: tests wait for conditions, never for time.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 3,
  // The longest go first, so that none is left to run alone at the end.
  projects: [
    { name: 'long', testMatch: LONG },
    { name: 'short', testIgnore: LONG },
  ],
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
});
