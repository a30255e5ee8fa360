import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { App } from '../../e2e/app';
import { panel } from '../../e2e/workbench';
import { runJob, saveTrace } from '../../engine';
import { TRACE_FILE } from '../../shared/capture/model';
import { formatBytes } from '../../shared/format';
import { ascending, quantile, median } from '../../shared/statistics/summary';
import { recordingOf } from '../../shared/trace/file';
import { makeFolder } from '../../testing/folders';
import { rivalsOn } from '../rivals/rival';
import type { BenchContext, Row, Suite } from '../suite';

const PASSES = 250_000;
const CAPTURED_LAUNCHES = 10_000_000;
const FRAMES_A_ZOOM = 60;
/** Each is four times as close as the last, which takes a run of minutes down to nanoseconds. */
const ZOOMS = 18;
const TIMEOUT_SECONDS = 600;

const KERNELS = `
__kernel void add(__global int *x) { x[get_global_id(0)] += 1; }
__kernel void flip(__global int *x) { x[get_global_id(0)] ^= 1; }`;

/** Four commands a pass, of three kinds, on two queues with a dependency between them. */
const JOB = {
  version: 1,
  sources: ['kernels.cl'],
  queues: { side: {} },
  buffers: Object.fromEntries(['x', 'y', 'z'].map((name) => [name, { type: 'int', shape: [64] }])),
  steps: [
    {
      repeat: PASSES,
      steps: [
        { kernel: 'add', global: [64], args: ['x'], id: 'added' },
        { kernel: 'flip', global: [64], args: ['x'] },
        { fill: 'y', value: 1, queue: 'side', after: ['added'] },
        { copy: 'y', to: 'z', queue: 'side' },
      ],
    },
  ],
};

async function record({ engine, device }: BenchContext) {
  const folder = makeFolder({ 'kernels.cl': KERNELS, 'million.clwb.json': JOB });
  const [file, path] = [join(folder, 'million.clwb.json'), join(folder, 'million.trace.json')];
  const report = await runJob(engine, { file, deviceKey: device.key, timeout: TIMEOUT_SECONDS });
  if (report.status !== 'ok') throw new Error(report.problems[0]?.message);
  await saveTrace(engine, path, recordingOf(report.trace, file, device));
  return { path, commands: report.trace.command.length, name: 'a million', seconds: 5 };
}

/** A real application's launches, each with its call on the host. The file takes 2.5 GiB. */
async function capture(context: BenchContext) {
  const folder = makeFolder();
  const { indices, run } = await rivalsOn(context, folder);
  const [application, out] = [join(folder, 'application'), join(folder, 'capture')];
  const source = join(context.dist, '../bench/rivals/application.c');
  execFileSync('cc', ['-O2', source, '-o', application, '-lOpenCL']);
  run(process.execPath, [
    ...[join(context.dist, 'clwb.cjs'), 'capture', '--no-data', '--out', out],
    ...['--', application, ...indices, '0', String(CAPTURED_LAUNCHES)],
  ]);
  return { path: join(out, TRACE_FILE), commands: CAPTURED_LAUNCHES, name: '10 million' };
}

interface Case {
  readonly path: string;
  readonly commands: number;
  readonly name: string;
  /** The target for opening it. */
  readonly seconds?: number;
}

/** The page's objects and array buffers, after a collection. */
async function pageBytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const prototype = await session.send('Runtime.evaluate', { expression: 'ArrayBuffer.prototype' });
  const { objects } = await session.send('Runtime.queryObjects', {
    prototypeObjectId: prototype.result.objectId!,
  });
  const { result } = await session.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: 'function () { return this.reduce((sum, b) => sum + b.byteLength, 0); }',
    returnByValue: true,
  });
  await session.detach();
  return usedSize + result.value;
}

/** From now to the frame that shows a trace, and the longest that the page went without a frame. */
const watchOpening = (page: Page) =>
  page.evaluate(async () => {
    const started = performance.now();
    let [last, longest, shownAt] = [started, 0, Infinity];
    // What is worked out after the first frame counts as a pause too.
    while (last < shownAt + 1500 || document.querySelector('.timeline [aria-busy=true]')) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const now = performance.now();
      [longest, last] = [Math.max(longest, now - last), now];
      if (document.querySelector('.timeline canvas')) shownAt = Math.min(shownAt, last);
    }
    return { ms: shownAt - started, longest };
  });

/** For each zoom, the times from a turn of the wheel until the canvas holds its pixels. */
const timeFrames = (canvas: Locator) =>
  canvas.evaluate(
    async (element: HTMLCanvasElement, [zooms, frames]) => {
      const { left, width, top } = element.getBoundingClientRect();
      async function turn(delta: WheelEventInit): Promise<number> {
        await new Promise(requestAnimationFrame);
        const started = performance.now();
        const at = { clientX: left + width / 2, clientY: top + 60, cancelable: true };
        element.dispatchEvent(new WheelEvent('wheel', { ...at, ...delta }));
        // React draws in a microtask. Reading back forces the page's layout and the rasterising.
        await Promise.resolve();
        element.getBoundingClientRect();
        element.getContext('2d')!.getImageData(0, 0, 1, 1);
        return performance.now() - started;
      }
      const all = [];
      for (let zoom = 0; zoom < zooms; zoom++) {
        const times = [];
        for (let i = 0; i < frames; i++) times.push(await turn({ deltaY: -400 / frames }));
        all.push(times);
      }
      return all;
    },
    [ZOOMS, FRAMES_A_ZOOM] as const,
  );

/** From a click or a search until its table is ready, and the longest wait for a frame meanwhile. */
const timeWork = (control: Locator, query?: string) =>
  control.evaluate(async (element: HTMLElement, query) => {
    const started = performance.now();
    if (query === undefined) element.click();
    else {
      element.focus();
      document.execCommand('insertText', false, query);
    }
    let [last, longest, ready] = [started, 0, 0];
    // One piece of work may start another, a frame later.
    for (let quiet = 0; quiet < 4; quiet++) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const now = performance.now();
      [longest, last] = [Math.max(longest, now - last), now];
      if (document.querySelector('.timeline [aria-busy=true]')) quiet = -1;
      if (quiet === 0) ready = now;
    }
    return { ms: ready - started, longest };
  }, query);

async function measure({ path, commands, name, seconds }: Case): Promise<Row[]> {
  await using app = await App.launch();
  const { page } = app;
  const timeline = panel(page, 'Timeline');
  const button = (name: string) => timeline.getByRole('button', { name, exact: true });
  await page.locator('.view-lines').waitFor();
  await page.getByRole('tab', { name: 'Timeline', exact: true }).dblclick();
  await page.waitForTimeout(3000);
  const before = await pageBytes(page);

  await app.stubDialogs({ open: [path] });
  const [opening] = await Promise.all([watchOpening(page), app.menu('trace.open')]);
  const opened = (await pageBytes(page)) - before;
  const zooms = await timeFrames(timeline.getByRole('application'));
  const p95s = zooms.map((times) => quantile(ascending(times), 0.95));
  await button('Fit').click();
  const works = {
    'Sorting them by duration': await timeWork(button('Duration')),
    'Their totals by name': await timeWork(button('Totals by name')),
    'Their gaps, longest first': await timeWork(button('Gaps')),
    'A search': await timeWork(timeline.getByRole('searchbox'), 'kernel'),
  };
  const used = (await pageBytes(page)) - before;
  const longest = Math.max(...Object.values(works).map((work) => work.longest));
  const size = formatBytes(statSync(path).size);
  const memory = { unit: 'B', atMost: 100 };
  return [
    {
      name: `A frame of ${name} commands, p95 at the worst zoom`,
      figure: Math.max(...p95s),
      unit: 'ms',
      atMost: 16,
    },
    { name: 'A frame, median over all zooms', figure: median(zooms.flat()), unit: 'ms' },
    {
      name: `Opening their file of ${size}`,
      figure: opening.ms / 1000,
      unit: 's',
      atMost: seconds,
    },
    { name: 'Longest wait for a frame meanwhile', figure: opening.longest, unit: 'ms' },
    { name: "The window's memory for each command", figure: opened / commands, ...memory },
    ...Object.entries(works).map(([name, { ms }]) => ({ name, figure: ms, unit: 'ms' })),
    { name: 'Longest wait for a frame during those', figure: longest, unit: 'ms' },
    { name: 'Memory for each command after those', figure: used / commands, ...memory },
  ];
}

export const suite: Suite = async (context) => [
  ...(await measure(await record(context))),
  ...(await measure(await capture(context))),
];
