import { readdirSync, readFileSync } from 'node:fs';
import { driverEnvironment } from '../testing/drivers';
import { childrenOf, isAlive } from '../testing/processes';
import { type App, expect, ONE_CORE, test } from './app';
import { problemRows, runButton, runStatus } from './workbench';

const SOURCE = `__kernel void act(__global volatile int *mode, __global int *out) {
  while (mode[0] == 2);
  out[get_global_id(0) + (mode[0] == 1 ? 1L << 44 : 0)] = 7;
}`;
const JOB = {
  version: 1,
  sources: ['act.cl'],
  device: 'platform:portable',
  buffers: {
    mode: { type: 'int', shape: [1], init: { file: 'mode.csv' } },
    out: { type: 'int', shape: [2 ** 18] },
  },
  steps: [{ kernel: 'act', global: [2 ** 18], args: ['mode', 'out'] }],
};
const [GOOD, WILD, ENDLESS] = ['0', '1', '2'];
const MIB = 2 ** 20;

const workersOf = (app: App) =>
  childrenOf(app.process.pid).filter(
    (pid) => isAlive(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('worker.cjs'),
  );

const residentIn = (pid: number) =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** That is the worker that runs. One that builds may start at any time, as the data file changes. */
const largestWorker = (app: App) => Math.max(...workersOf(app).map(residentIn));

/** Presses Run inside the page, which is several times quicker than through the mouse. */
function start(app: App, mode: string, until: RegExp): Promise<string> {
  app.write('mode.csv', `${mode}\n`);
  return app.page.evaluate(
    (until) =>
      new Promise<string>((resolve) => {
        const status = document.querySelector('[aria-label="Run status"]');
        const observer = new MutationObserver(() => {
          if (!until.test(status.textContent)) return;
          observer.disconnect();
          resolve(status.textContent);
        });
        observer.observe(status, { childList: true, characterData: true, subtree: true });
        document.querySelector<HTMLElement>('.workbench-toolbar .primary').click();
      }),
    until,
  );
}

const ENDED = /^(Kernel|Done|Run failed|Stopped)/;

async function setTimeLimit({ page }: App, seconds: number): Promise<void> {
  await page.getByLabel('Timeout').fill(String(seconds));
  await page.keyboard.press('Enter');
}

async function good(app: App): Promise<void> {
  expect(await start(app, GOOD, ENDED)).toContain('Kernel');
}

const MISHAPS = [
  async (app: App) => {
    await start(app, WILD, ENDED);
    await expect(problemRows(app.page)).toContainText([/SIGSEGV.*kernel act/]);
  },
  async (app: App) => {
    await setTimeLimit(app, 0.1);
    await start(app, ENDLESS, ENDED);
    await expect(problemRows(app.page)).toContainText(['Timed out']);
    await setTimeLimit(app, 60);
  },
  async (app: App) => {
    await start(app, ENDLESS, /Running/);
    await app.page.getByRole('button', { name: 'Stop', exact: true }).click();
    await expect(runStatus(app.page)).toHaveText('Stopped');
  },
  async (app: App) => {
    await start(app, ENDLESS, /Running/);
    for (const pid of workersOf(app)) process.kill(pid, 'SIGKILL');
    await expect(runStatus(app.page)).toHaveText('Run failed');
    await expect(problemRows(app.page)).toContainText(['ended from outside']);
  },
];

/** What the app holds on to, once its garbage is collected. */
async function holdings(app: App) {
  const session = await app.page.context().newCDPSession(app.page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  const main = await app.inMain(async () => {
    process.mainModule.require('v8').setFlagsFromString('--expose-gc');
    // Buffers are freed only after the collection that finds them.
    for (let pass = 0; pass < 3; pass++) {
      process.mainModule.require('vm').runInNewContext('gc')();
      await new Promise(setImmediate);
    }
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  });
  return {
    page: usedSize / MIB,
    main: main / MIB,
    files: readdirSync(`/proc/${app.process.pid}/fd`).length,
  };
}

test('200 good, crashing, hanging, stopped and killed runs leave nothing behind', async ({
  launch,
}) => {
  test.setTimeout(600_000);
  const files = { 'act.cl': SOURCE, 'act.clwb.json': JSON.stringify(JOB), 'mode.csv': GOOD };
  const env = { ...driverEnvironment('pocl'), ...ONE_CORE };
  const app = await launch({ files, open: ['act.clwb.json'], env });
  await expect(runButton(app.page)).toBeEnabled();
  const seen = new Set<number>();
  let early, settled;
  for (let run = 1; run <= 200; run++) {
    await (run <= 160 && run % 4 === 2 ? MISHAPS[(run >> 2) % MISHAPS.length] : good)(app);
    if (run % 4 === 0) for (const pid of workersOf(app)) seen.add(pid);
    if (run === 60) early = await holdings(app);
    if (run === 165) settled = largestWorker(app);
  }
  const late = await holdings(app);
  // One worker made the last runs, each with over 3 MiB of buffers.
  expect(largestWorker(app) - settled).toBeLessThan(30);
  expect(late.page - early.page).toBeLessThan(4);
  expect(late.main - early.main).toBeLessThan(2);
  expect(late.files - early.files).toBeLessThan(10);

  expect(seen.size).toBeGreaterThanOrEqual(40);
  // One runs, one builds, and a spare builds while that one is busy.
  await expect.poll(() => [...seen].filter(isAlive).length).toBeLessThanOrEqual(3);
  await app.close();
  await expect.poll(() => [...seen].filter(isAlive)).toEqual([]);
});
