import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Bridge } from '../shared/ipc/contract';
import { type App, expect, test } from './app';
import { notices } from './workbench';

declare const clwb: Bridge;

const FILES = {
  'work/fill.cl': '__kernel void fill(__global int *out) { out[get_global_id(0)] = 7; }\n',
  'work/spin.cl': '__kernel void spin(__global volatile int *x) { for (;;) x[0]++; }\n',
};
const OPTIONS = { files: FILES, open: ['work/fill.cl'] };

// The page's own ids are positive.
let lastId = 0;

const editorShown = (app: App) => expect(app.page.locator('.view-lines')).toContainText('fill');

function processes() {
  return execFileSync('ps', ['-axww', '-o', 'pid=,ppid=,stat=,time=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, state, time, ...args]) => ({ pid, parent, state, time, args }))
    .filter(({ state }) => !state.startsWith('Z'));
}

const workersOf = (app: App) =>
  processes().filter(
    ({ parent, args }) => Number(parent) === app.process.pid && /worker\.cjs/.test(args.join()),
  );

const survivors = (workers: { pid: string }[]) =>
  processes().filter(({ pid }) => workers.some((worker) => worker.pid === pid));

/** Gives the app's workers, once one of them is burning time inside the driver. */
async function startEndlessKernel(app: App) {
  await editorShown(app);
  const request = { file: app.path('work/spin.cl'), device: 'platform:portable', timeout: 600 };
  await app.page.evaluate(
    ([id, request]) =>
      new Promise((resolve, reject) => {
        clwb.onProgress((of, { phase }: any) => of === id && phase === 'running' && resolve(phase));
        clwb.invoke(id, 'job.run', request).then((r) => reject(new Error(JSON.stringify(r))));
      }),
    [--lastId, request] as const,
  );
  const times = () => workersOf(app).map(({ time }) => time);
  const before = times();
  await expect.poll(times, { intervals: [100] }).not.toEqual(before);
  const workers = workersOf(app);
  expect(workers).not.toEqual([]);
  return workers;
}

test('no worker outlives an app that is killed during an endless kernel', async ({ launch }) => {
  const app = await launch(OPTIONS);
  const workers = await startEndlessKernel(app);
  app.process.kill('SIGKILL');
  await expect.poll(() => survivors(workers)).toEqual([]);
});

test('closing asks about unsaved text that cannot be kept, and then leaves no worker', async ({
  launch,
}) => {
  const app = await launch(OPTIONS);
  const closeWindow = () =>
    app.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  const workers = await startEndlessKernel(app);
  const drafts = join(app.userData, 'settings/drafts.json');
  await expect.poll(() => existsSync(drafts)).toBe(true);
  rmSync(drafts);
  mkdirSync(drafts);
  await app.page.locator('.view-lines').click();
  await app.page.keyboard.insertText('// unsaved');
  await expect(app.page.locator('.view-lines')).toContainText('unsaved');
  await expect(notices(app.page)).toContainText('drafts.json');

  await app.stubDialogs({ button: 'Cancel' });
  await closeWindow();
  await expect.poll(() => app.messages()).toEqual(['Close without saving?']);
  await expect(app.page.locator('.view-lines')).toContainText('unsaved');

  await app.stubDialogs({ button: 'Discard Changes' });
  await closeWindow();
  await expect.poll(() => app.process.exitCode).toBe(0);
  await expect.poll(() => survivors(workers)).toEqual([]);
  expect(app.read('work/fill.cl')).toBe(FILES['work/fill.cl']);
});
