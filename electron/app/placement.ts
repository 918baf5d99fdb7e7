import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type BrowserWindow, type Rectangle, screen } from 'electron';

const STORE = 'window';
const SETTLE_MS = 500;
/** How much of a window must be on a monitor for the user to take hold of it. */
const GRIP = 100;

interface Placement {
  bounds?: Partial<Rectangle>;
  maximized?: boolean;
}

/** Where the window was last. The file is read directly, because loading electron-store would delay the window. */
export function lastPlacement(dataFolder: string): Placement {
  try {
    const stored = readFileSync(path.join(dataFolder, `${STORE}.json`), 'utf8');
    const { bounds, maximized } = JSON.parse(stored) as { bounds: Rectangle; maximized: boolean };
    const area = screen.getDisplayMatching(bounds).workArea;
    const { x, y } = bounds;
    const size = { width: Math.min(bounds.width, area.width), height: Math.min(bounds.height, area.height) };
    const reachable =
      x + size.width > area.x + GRIP &&
      x < area.x + area.width - GRIP &&
      y > area.y - GRIP &&
      y < area.y + area.height - GRIP;
    return { bounds: reachable ? { x, y, ...size } : size, maximized };
  } catch {
    return {};
  }
}

/** Stores the window's size and place as they change. Returns the function that stores a change still pending. */
export function rememberPlacement(window: BrowserWindow, dataFolder: string): () => Promise<void> {
  let pending: Placement | undefined;
  let timer: NodeJS.Timeout | undefined;
  const save = async (): Promise<void> => {
    if (!pending) return;
    try {
      const { default: Store } = await import('electron-store');
      if (pending) new Store({ cwd: dataFolder, name: STORE, clearInvalidConfig: true }).set({ ...pending });
      pending = undefined;
    } catch {
      // The window then opens at its usual size.
    }
  };
  const note = (): void => {
    if (window.isMinimized()) return;
    pending = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
    clearTimeout(timer);
    timer = setTimeout(() => void save(), SETTLE_MS);
  };
  window.on('resize', note).on('move', note).on('maximize', note).on('unmaximize', note);
  return save;
}
