// `npm run test:install`. These download Electron and build from nothing, so `npm test` leaves them out.
import { defineConfig } from 'playwright/test';
import base from '../../playwright.config.js';

export default defineConfig(base, { testDir: '.', timeout: 900_000, workers: 1 });
