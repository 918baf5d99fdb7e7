import path from 'node:path';
import { app } from 'electron';

/** The path of one of the icons in resources/icons. */
export function iconFile(name: 'app' | 'tray' | 'tray-waiting'): string {
  return path.join(app.getAppPath(), 'resources', 'icons', `${name}.png`);
}
