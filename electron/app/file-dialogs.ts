// Since Electron 43, a file dialog without an absolute `defaultPath` always opens in Downloads.
import path from 'node:path';
import {
  app,
  type BaseWindow,
  dialog,
  type OpenDialogOptions,
  type OpenDialogReturnValue,
  type SaveDialogOptions,
  type SaveDialogReturnValue,
} from 'electron';

let lastDirectory: string | undefined;

const resolveDefaultPath = (defaultPath = ''): string =>
  path.resolve(lastDirectory ?? app.getPath('home'), defaultPath);

/** Electron's open dialog, starting in the directory of the previous selection. */
export async function showOpenDialog(
  window: BaseWindow,
  options: OpenDialogOptions,
): Promise<OpenDialogReturnValue> {
  const result = await dialog.showOpenDialog(window, {
    ...options,
    defaultPath: resolveDefaultPath(options.defaultPath),
  });
  if (result.filePaths[0]) lastDirectory = path.dirname(result.filePaths[0]);
  return result;
}

/** Electron's save dialog, with a relative `defaultPath` resolved against the directory of the previous selection. */
export async function showSaveDialog(
  window: BaseWindow,
  options: SaveDialogOptions,
): Promise<SaveDialogReturnValue> {
  const result = await dialog.showSaveDialog(window, {
    ...options,
    defaultPath: resolveDefaultPath(options.defaultPath),
  });
  if (result.filePath) lastDirectory = path.dirname(result.filePath);
  return result;
}
