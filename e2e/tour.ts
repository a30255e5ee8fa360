import { type App, expect } from './app';
import { editorLines, fileTab, panel, run, runButton } from './workbench';

/** A state of the window. Each is reached from the one before. */
export type Scene = readonly [name: string, reach: (app: App) => Promise<unknown>];

export const TOUR_FILES = {
  'broken.cl': `__kernel void scale(__global real *x, const float factor) {
  const size_t i = get_global_id(0);
  x[i] *= facter;
}
`,
};

export async function resize(app: App, width: number, height: number): Promise<void> {
  await app.inMain(
    ({ BrowserWindow }, [width, height]) =>
      BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    [width, height],
  );
  await expect.poll(() => app.page.evaluate(() => innerWidth)).toBe(width);
}

/** Chooses a command that starts a task, and waits for the task's end. */
async function perform(app: App, command: string): Promise<void> {
  await app.menu(command);
  await expect(runButton(app.page)).toBeDisabled();
  await expect(runButton(app.page)).toBeEnabled({ timeout: 120_000 });
}

async function runExample(app: App, name: string): Promise<void> {
  await app.menu(`example:${name}`);
  await fileTab(app.page, `${name}.cl`).click();
  await run(app.page);
}

async function runFile(app: App, name: string): Promise<void> {
  await app.stubDialogs({ open: [name] });
  await app.menu('file.open');
  await expect(fileTab(app.page, name)).toBeVisible();
  await run(app.page);
}

async function tune(app: App): Promise<void> {
  await app.menu('tuning.show');
  await panel(app.page, 'Tuning').getByLabel('Budget').fill('3');
  await app.page.keyboard.press('Enter');
  await perform(app, 'tune.start');
}

const view = (name: string) => (app: App) =>
  panel(app.page, 'Results').getByRole('radio', { name }).check();

const escape = (app: App) => app.page.keyboard.press('Escape');

const inTurn =
  (...steps: (string | Scene[1])[]) =>
  async (app: App) => {
    for (const step of steps) await (typeof step === 'string' ? app.menu(step) : step(app));
  };

/** Every view, with something in it. */
export const TOUR: readonly Scene[] = [
  ['first-start', ({ page }) => expect(editorLines(page)).toContainText('saxpy')],
  ['table', ({ page }) => run(page)],
  ['plot', inTurn('sidebar.outline', view('Plot'))],
  ['histogram', inTurn('sidebar.examples', view('Histogram'))],
  ['statistics', inTurn('sidebar.files', view('Statistics'))],
  ['bench', inTurn('view.sidebar', (app) => perform(app, 'bench.start'), 'assembly.show')],
  ['tuning', tune],
  ['history', inTurn('history.show', 'output.show')],
  ['image', inTurn('timeline.show', (app) => runExample(app, 'blur'))],
  ['workbench', (app) => runExample(app, 'heat')],
  ['grid', inTurn(view('Grid'), ({ page }) => fileTab(page, 'heat.clwb.json').click())],
  ['timeline', (app) => runExample(app, 'overlap')],
  ['problems', (app) => runFile(app, 'broken.cl')],
  ['palette', inTurn('palette.commands')],
  ['picker', inTurn(escape, 'devices.pick')],
  ['devices', inTurn(escape, 'sidebar.devices', 'devices.show')],
  ['error-codes', inTurn('view.sidebar', 'errors.show')],
  ['welcome', inTurn('file.closeAll')],
];

/** Waits until nothing is loading, and for the frames that draw the outcome. */
export async function settle({ page }: App): Promise<void> {
  await expect(page.locator('.spinner:visible')).toHaveCount(0);
  await page.evaluate(async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  });
}
