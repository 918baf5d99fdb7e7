import { _electron } from 'playwright';
import { timed } from './compare.js';

export const FIRST_ISSUE = '[aria-label=Issues] [role=option]';

/** From starting Electron until its page holds `selector`. */
export async function timeUntil(selector, launch) {
  let app;
  try {
    return await timed(async () => {
      app = await _electron.launch(launch);
      // This looks on every frame, where a locator would back off between looks.
      await (await app.firstWindow()).waitForFunction((wanted) => !!document.querySelector(wanted), selector);
    });
  } finally {
    await app?.close();
  }
}
