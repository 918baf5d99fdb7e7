import { shell } from 'electron';
import type { displayChannels } from '../../../shared/ipc/display.ts';
import type { Handlers } from '../ipc.ts';

export const displayHandlers: Handlers<typeof displayChannels> = {
  'display.frame': async ({ runId, shown }, { screens, window }) =>
    window.isVisible() && !window.isMinimized() ? screens.frame(runId, shown) : null,
  'display.capture': ({ runId }, { screens }) => screens.capture(runId),
  'display.screenshots': ({ runId }, { screens }) => screens.screenshots(runId),
  'display.screenshot': ({ runId, name, small }, { screens }) => screens.image(runId, name, small),
  'display.reveal': async ({ runId, name }, { screens }) =>
    shell.showItemInFolder(await screens.file(runId, name)),
};
