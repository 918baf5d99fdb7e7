import { app, Menu, Tray } from 'electron';
import { groupOf, RUN_GROUPS } from '../../shared/run.ts';
import { touches } from '../../shared/topic.ts';
import { iconFile } from './icon.ts';
import type { Host } from './ipc.ts';
import { bringUp } from './window.ts';

/** Hides the window and puts the app in the tray, until the window shows again. */
export function retireToTray({ window, runs, changes }: Host): void {
  const tray = new Tray(iconFile('tray'));
  const show = (): void => bringUp(window);
  const update = async (): Promise<void> => {
    const groups = Map.groupBy(await runs.live(), groupOf);
    if (tray.isDestroyed()) return;
    const counts = RUN_GROUPS.filter((name) => groups.has(name)).map(
      (name) => `${name}: ${groups.get(name)!.length}`,
    );
    const lines = counts.length > 0 ? counts : ['All runs have ended'];
    tray.setImage(iconFile(groups.has('Needs you') ? 'tray-waiting' : 'tray'));
    tray.setToolTip(['Rolecall', ...lines].join('\n'));
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...lines.map((label) => ({ label, enabled: false })),
        { type: 'separator' },
        { label: 'Show Rolecall', click: show },
        { label: 'Quit', click: () => app.quit() },
      ]),
    );
  };
  const unsubscribe = changes.subscribe((changed) => touches(changed, ['runs']) && void update());
  const leave = (): void => {
    window.off('show', leave).off('closed', leave);
    unsubscribe();
    tray.destroy();
  };
  window.on('show', leave).on('closed', leave);
  tray.on('click', show);
  void update();
  window.hide();
}
