import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { App } from '../../e2e/app';
import { panel } from '../../e2e/workbench';
import { runJob, saveTrace } from '../../engine';
import { formatBytes } from '../../shared/format';
import { ascending, quantile, median } from '../../shared/statistics/summary';
import { recordingOf } from '../../shared/trace/file';
import { makeFolder } from '../../testing/folders';
import type { BenchContext, Row, Suite } from '../suite';

const PASSES = 250_000;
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
  return { path, commands: report.trace.command.length };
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
    while (last < shownAt + 1500) {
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

const timeClick = (button: Locator) =>
  button.evaluate(async (element: HTMLElement) => {
    const started = performance.now();
    element.click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - started;
  });

async function measure(app: App, path: string, commands: number): Promise<Row[]> {
  const { page } = app;
  const timeline = panel(page, 'Timeline');
  const button = (name: string) => timeline.getByRole('button', { name, exact: true });
  await page.locator('.view-lines').waitFor();
  await page.getByRole('button', { name: 'Maximise the left panel' }).click();
  await page.waitForTimeout(3000);
  const before = await pageBytes(page);

  await app.stubDialogs({ open: [path] });
  const [opening] = await Promise.all([watchOpening(page), app.menu('trace.open')]);
  const bytes = (await pageBytes(page)) - before;
  const zooms = await timeFrames(timeline.getByRole('application'));
  const p95s = zooms.map((times) => quantile(ascending(times), 0.95));
  const size = formatBytes(statSync(path).size);
  return [
    {
      name: 'A frame of a million commands, p95 at the worst zoom',
      figure: Math.max(...p95s),
      unit: 'ms',
      atMost: 16,
    },
    { name: 'A frame, median over all zooms', figure: median(zooms.flat()), unit: 'ms' },
    {
      name: "The window's memory for each command",
      figure: bytes / commands,
      unit: 'B',
      atMost: 100,
    },
    { name: `Opening their file of ${size}`, figure: opening.ms / 1000, unit: 's', atMost: 5 },
    { name: 'Longest wait for a frame meanwhile', figure: opening.longest, unit: 'ms' },
    { name: 'Sorting them by duration', figure: await timeClick(button('Duration')), unit: 'ms' },
    { name: 'Their totals by name', figure: await timeClick(button('Totals by name')), unit: 'ms' },
  ];
}

export const suite: Suite = async (context) => {
  const { path, commands } = await record(context);
  await using app = await App.launch();
  return await measure(app, path, commands);
};
