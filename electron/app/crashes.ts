import { type BrowserWindow, dialog } from 'electron';

const MOST_RELOADS = 3;
const WITHIN_MS = 60_000;

/** Reloads the page when its process dies. If that keeps happening, it waits for the user each time. */
export function reloadAfterCrashes(window: BrowserWindow): void {
  let crashes: number[] = [];
  const reload = async (reason: string): Promise<void> => {
    crashes = [...crashes.filter((at) => Date.now() - at < WITHIN_MS), Date.now()];
    if (crashes.length > MOST_RELOADS)
      await dialog.showMessageBox({
        type: 'error',
        message: `Rolecall’s window keeps failing (${reason}).`,
        detail: 'Runs are not affected. The rolecall command can follow and stop them.',
        buttons: ['Reload'],
      });
    if (!window.isDestroyed()) window.reload();
  };
  // Not from within the event, while Chromium is still taking the old process down.
  window.webContents.on('render-process-gone', (_event, { reason }) => setTimeout(() => void reload(reason)));
}
