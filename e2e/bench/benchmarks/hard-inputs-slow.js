import { electronLaunch, openApp } from '../../rig/app.js';
import { timed } from '../compare.js';
import { projectWithRun } from '../hard-machine.js';
import { FIRST_ISSUE, timeUntil } from '../launching.js';

const COMMANDS = [
  'issue list',
  'issue show 1',
  'route 1',
  'run 1 --dry-run',
  'runs list',
  'runs show RUN',
  'runs diff RUN',
  'runs clean --dry-run',
  'persona list',
  'plan templates',
  'agent list',
];

/** What is in the page once each screen has its content. */
const SCREENS = {
  Issues: 'pre',
  Runs: '[role=log] p',
  Personas: 'textarea',
  Planner: 'h1, h2',
  Settings: '[role=group]',
};

/** From the click on a screen, in a window that has loaded none of its data, to the paint of its content. */
async function openScreen({ page, goTo }, screen) {
  await goTo(screen === 'Planner' ? 'Settings' : 'Planner');
  await page.reload();
  const button = page.getByRole('navigation').getByRole('button', { name: screen });
  return button.evaluate(async (element, wanted) => {
    const start = performance.now();
    element.click();
    do {
      if (performance.now() - start > 20_000) throw new Error(`The screen never held ${wanted}.`);
      await new Promise(requestAnimationFrame);
    } while (!element.ariaCurrent || !document.querySelector('main').querySelector(wanted));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, SCREENS[screen]);
}

/** The launch, the screens and the commands on a hard project, each against a small and quick one. */
export default async function hardInputs(bench) {
  const [hard, easy] = [await projectWithRun(bench, true), await projectWithRun(bench, false)];
  const compare = (name, time) =>
    bench.compare({
      ours: { [`Hard project: ${name}`]: () => time(hard) },
      baseline: () => time(easy),
      against: 'a small project',
      target: 2,
    });

  await compare('launch', ({ machine }) => timeUntil(FIRST_ISSUE, electronLaunch(machine, [])));
  for (const command of COMMANDS)
    await compare(`\`${command}\``, ({ machine, runId }) =>
      timed(() => machine.cli(command.replace('RUN', runId).split(' '), { reject: true })),
    );
  for (const side of [hard, easy]) {
    side.window = await openApp(side.machine, []);
    await side.window.page.locator(FIRST_ISSUE).first().click();
    await side.window.goTo('Runs');
    await side.window.page.getByRole('listbox', { name: 'Runs' }).getByRole('option').first().click();
  }
  for (const screen of Object.keys(SCREENS))
    await compare(`the ${screen} screen`, ({ window }) => openScreen(window, screen));
}
