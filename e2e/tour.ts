import { driverEnvironment } from '../testing/drivers';
import { type App, expect } from './app';
import { editorLines, fileTab, panel, run, runButton } from './workbench';

/** A state of the window. Each is reached from the one before. */
export type Scene = readonly [name: string, reach: (app: App) => Promise<unknown>];

const FILES = {
  'broken.cl': `__kernel void scale(__global real *x, const float factor) {
  const size_t i = get_global_id(0);
  x[i] *= facter;
}
`,
  'rotate.cl': `__kernel void rotate_left(__global int *values, __local int *ring) {
  const size_t i = get_local_id(0);
  ring[i] = values[get_global_id(0)];
  values[get_global_id(0)] = ring[(i + 1) % get_local_size(0)];
}
`,
  'survey.csv': `Survey of the north field\nSite;Depth (m);Samples\n${'N-7;1,25;12\nN-8;0,5;31\nN-9;2,75;8\n'.repeat(8)}`,
  'rotate.clwb.json': JSON.stringify(
    {
      version: 1,
      sources: ['rotate.cl'],
      buffers: { values: { type: 'int', shape: [1000], init: { expr: 'i' } } },
      steps: [
        { kernel: 'rotate_left', global: [1000], local: [64], args: ['values', { local: 64 }] },
      ],
    },
    null,
    2,
  ),
};

export const tourOptions = () => ({
  files: FILES,
  env: driverEnvironment('pocl', 'rusticl'),
  welcome: true,
});

export async function resize(app: App, width: number, height: number): Promise<void> {
  await app.inMain(
    ({ BrowserWindow }, [width, height]) =>
      BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    [width, height],
  );
  await expect.poll(() => app.page.evaluate(() => innerWidth)).toBe(width);
}

/** Presses a button that starts a task, and waits for the task's end. */
const perform =
  (name: string) =>
  async ({ page }: App) => {
    await page.getByRole('button', { name, exact: true }).first().click();
    await expect(runButton(page)).toBeEnabled({ timeout: 300_000 });
  };

async function runExample(app: App, name: string): Promise<void> {
  await app.menu(`example:${name}`);
  await fileTab(app.page, `${name}.cl`).click();
  await run(app.page);
}

async function runFile(app: App, name: string): Promise<void> {
  await app.stubDialogs({ open: [name] });
  await app.menu('file.open');
  await expect(fileTab(app.page, name)).toHaveAttribute('aria-selected', 'true');
  await run(app.page);
}

const view = (name: string) => (app: App) =>
  panel(app.page, 'Results').getByRole('radio', { name }).check();

const escape = (app: App) => app.page.keyboard.press('Escape');

const press = (name: RegExp) => (app: App) =>
  app.page.getByRole('button', { name }).first().click();

const maximise = (name: string) => async (app: App) => {
  await app.page.getByRole('tab', { name, exact: true }).dblclick();
};

async function stepOver({ page }: App): Promise<void> {
  const stop = page.getByRole('tabpanel', { name: 'Debug' }).locator('[aria-current=true]');
  const before = await stop.innerText();
  await page.keyboard.press('F10');
  await expect(stop).not.toHaveText(before, { useInnerText: true });
}

async function asNvidia({ page }: App): Promise<void> {
  await page.getByRole('combobox', { name: 'Model' }).selectOption('nvidia');
  await expect(page.getByText('bytes apart').first()).toBeVisible({ timeout: 300_000 });
  await expect(runButton(page)).toBeEnabled();
}

async function previewTable(app: App): Promise<void> {
  await app.stubDialogs({ open: ['survey.csv'] });
  await app.page.getByLabel('Contents of values').selectOption('file');
  await expect(app.page.getByRole('button', { name: /^Read column Samples/ })).toBeVisible();
}

const showLaunch = ({ page }: App) => page.keyboard.press('ControlOrMeta+2');

async function findInFiles({ page }: App): Promise<void> {
  await page.getByRole('textbox', { name: 'Find', exact: true }).fill('get_local');
  await expect(page.getByRole('status', { name: 'Search status' })).toContainText('matches in');
}

const inTurn =
  (...steps: (string | Scene[1])[]) =>
  async (app: App) => {
    for (const step of steps) await (typeof step === 'string' ? app.menu(step) : step(app));
  };

/** Every view, with something in it. */
export const TOUR: readonly Scene[] = [
  ['welcome', ({ page }) => expect(page.locator('.welcome')).toContainText('SAXPY')],
  [
    'first-start',
    inTurn('example:saxpy', ({ page }) => expect(editorLines(page)).toContainText('saxpy')),
  ],
  ['table', ({ page }) => run(page)],
  ['plot', inTurn('sidebar.outline', view('Plot'))],
  ['histogram', inTurn('sidebar.examples', view('Histogram'))],
  ['statistics', inTurn('sidebar.files', view('Statistics'))],
  ['bench', inTurn('view.sidebar', perform('Bench'))],
  ['history', inTurn('history.show', 'output.show')],
  ['assembly', inTurn('assembly.show', showLaunch)],
  ['peaks', inTurn('peaks.show', perform('Measure'))],
  ['image', inTurn('layout.write', (app) => runExample(app, 'blur'))],
  [
    'tiles',
    inTurn(press(/side by side$/), ({ page }) =>
      expect(page.getByRole('application', { name: /^Image of/ })).toHaveCount(3),
    ),
  ],
  ['workbench', (app) => runExample(app, 'heat')],
  ['grid', inTurn(view('Grid'), 'launch.text', 'split.move')],
  ['compare', inTurn('split.join', perform('Compare'))],
  ['overlap', inTurn('timeline.show', (app) => runExample(app, 'overlap'))],
  ['timeline', inTurn('layout.measure', 'timeline.show')],
  ['timeline-gaps', ({ page }) => panel(page, 'Timeline').getByRole('application').press('g')],
  ['timeline-pair', inTurn('trace.withRun')],
  [
    'tuning',
    inTurn(
      press(/^Close the second trace/),
      (app) => runExample(app, 'transpose'),
      perform('Tune'),
    ),
  ],
  ['tuning-large', maximise('Tuning')],
  ['debug', inTurn(perform('Debug'), stepOver, stepOver, stepOver)],
  [
    'profile',
    inTurn('debug.end', (app) => runExample(app, 'naive-transpose'), perform('Profile'), asNvidia),
  ],
  ['problems', inTurn(showLaunch, (app) => runFile(app, 'broken.cl'))],
  ['launch-rule', (app) => runFile(app, 'rotate.cl')],
  ['data-preview', previewTable],
  [
    'check',
    inTurn(
      escape,
      press(/^Use local size/),
      ({ page }) => fileTab(page, 'rotate.cl').click(),
      perform('Check'),
    ),
  ],
  ['search', inTurn('search.files', findInFiles)],
  ['hosts', inTurn('sidebar.hosts')],
  ['menu', press(/^Actions for the job/)],
  ['palette', inTurn(escape, 'palette.commands')],
  ['picker', inTurn(escape, 'devices.pick')],
  ['devices', inTurn(escape, 'devices.show')],
  ['error-codes', inTurn('view.sidebar', 'errors.show')],
  [
    'settings',
    inTurn('settings.show', ({ page }) =>
      expect(page.getByRole('group', { name: 'Data folder' })).toBeVisible(),
    ),
  ],
  [
    'manual',
    inTurn('manual.view', ({ page }) =>
      expect(page.getByRole('article', { name: /Settings|manual/ })).toBeVisible(),
    ),
  ],
  ['capture', inTurn('capture.show')],
  [
    'question',
    inTurn('file.closeAll', ({ page }) => expect(page.getByText('Save the changes')).toBeVisible()),
  ],
  [
    'empty',
    inTurn(press(/^Don.t Save$/), ({ page }) => expect(page.locator('.welcome')).toBeVisible()),
  ],
];

/** Waits until nothing is loading, and for the frames that draw the outcome. */
export async function settle({ page }: App): Promise<void> {
  await expect(page.locator('.spinner:visible')).toHaveCount(0);
  await page.evaluate(async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  });
}
