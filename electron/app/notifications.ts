import { app, Notification } from 'electron';
import { keyLabel } from '../../shared/issue.ts';
import { report } from '../../shared/problem.ts';
import { type Run, standingOf, STATUS_LABELS } from '../../shared/run.ts';
import { iconFile } from './icon.ts';
import { type Host, notify } from './ipc.ts';
import { followStatuses, isNews } from './run-news.ts';
import { bringUp } from './window.ts';

/** Tells the desktop when a run needs the user or ends. Returns the function that stops it. */
export function startNotifications(host: Host): () => void {
  const { window, projects, settings, watched } = host;
  const shown = new Map<string, Notification>();

  // macOS shows no notifications from an unsigned app, so the Dock icon also counts the runs with an unseen status.
  const unseenRunIds = new Set<string>();
  window.on('focus', () => {
    unseenRunIds.clear();
    app.setBadgeCount(0);
  });

  const open = async ({ id, projectId }: Run): Promise<void> => {
    bringUp(window);
    await projects.open((await projects.get(projectId)).path);
    notify(window, { showRun: id });
  };
  const announce = async (run: Run): Promise<void> => {
    // A mistake in the settings file is reported elsewhere, and must not silence a waiting run.
    const wanted = await settings.user().then(
      ({ notifications }) => notifications,
      () => true,
    );
    shown.get(run.id)?.close();
    shown.delete(run.id);
    const inSight = window.isVisible() && window.isFocused() && watched.has(`transcript:${run.id}`);
    const shouldNotify = isNews(run) && wanted && !inSight;
    if (shouldNotify && !window.isFocused()) unseenRunIds.add(run.id);
    else unseenRunIds.delete(run.id);
    app.setBadgeCount(unseenRunIds.size);
    if (!shouldNotify) return;
    // Linux reads markup in the body, so other people's text goes in the title only.
    const notification = new Notification({
      title: `${keyLabel(run.issue.key)} ${run.issue.title}`,
      body: STATUS_LABELS[standingOf(run)],
      icon: iconFile('app'),
    });
    notification.on(
      'click',
      () => void open(run).catch((error) => notify(window, { problem: report(error) })),
    );
    shown.set(run.id, notification);
    notification.show();
  };
  // It fails only once the window is gone.
  return followStatuses(host, (run) => void announce(run).catch(() => {}));
}
