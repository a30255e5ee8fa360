import type { Page } from '@playwright/test';
import { App } from '../../e2e/app';
import { runButton } from '../../e2e/workbench';
import { median } from '../../shared/statistics/summary';
import { filterFor, type Row, type Suite } from '../suite';

const SAMPLES = 7;
const LINES = 10_000;
const TYPED = 'float4 sum = mad(v, v, v) + get_global_id(0); sum.xy = native_sqrt(v.zw); ';

/** Each launch is short, so the job can be stopped on any device. */
const KERNEL = `__kernel void spin(__global float *dst) {
  float4 v = dst[0];
  for (int i = 0; i < 50000; i++) v = v * 0.5f + 1.0f;
  dst[0] = v.x;

}
`;

const filler = (i: number) =>
  `static float f${i}(float x, int n) {\n  float y = x * ${i};\n  return y + n;\n}\n`;

/** From a keystroke that makes an error to its squiggle, less the driver's build time. */
async function timeSquiggle(page: Page, round: number): Promise<number> {
  await page.keyboard.insertText(`v = ${Date.now() + round}.0f;`);
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  await page.waitForFunction(() => performance.getEntriesByName('diagnostics').length);
  await page.waitForTimeout(1500);
  const timed = page.evaluate(
    () =>
      new Promise<number>((done) => {
        let pressed = 0;
        addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), {
          capture: true,
          once: true,
        });
        const look = () => {
          if (!document.querySelector('.squiggly-error')) return void requestAnimationFrame(look);
          const build = performance.getEntriesByName('diagnostics').at(-1) as PerformanceMark;
          done(performance.now() - pressed - build.detail.buildMs);
        };
        look();
      }),
  );
  await page.keyboard.press('@');
  const ms = await timed;
  await page.keyboard.press('Backspace');
  return ms;
}

/** The time between frames while typing, shortest first. */
async function timeFrames(page: Page): Promise<number[]> {
  const recorded = await page.evaluateHandle(() => {
    const times: number[] = [];
    const frame = (time: number) => void (times.push(time), requestAnimationFrame(frame));
    requestAnimationFrame(frame);
    return times;
  });
  await page.keyboard.type(TYPED, { delay: 100 });
  const times = await recorded.jsonValue();
  return times
    .slice(1)
    .map((time, i) => time - times[i]!)
    .sort((a, b) => a - b);
}

async function withSource(source: string, device: string, measure: (page: Page) => Promise<Row[]>) {
  const launch = { kernel: 'spin', global: [1], args: ['dst'] };
  const job = {
    ...{ version: 1, sources: ['a.cl'], device, buffers: { dst: { type: 'float', shape: [1] } } },
    steps: [{ repeat: 500_000, steps: [launch] }],
  };
  const files = { 'a.cl': source, 'a.clwb.json': JSON.stringify(job) };
  await using app = await App.launch({ files, open: ['a.cl'] });
  const { page } = app;
  await page.waitForFunction(() => performance.getEntriesByName('diagnostics').length);
  for (let line = 1; line < 5; line++) await page.keyboard.press('ArrowDown');
  return await measure(page);
}

async function squiggleRows(page: Page): Promise<Row[]> {
  const times = [];
  for (let round = 0; round < SAMPLES; round++) times.push(await timeSquiggle(page, round));
  const name = 'Keystroke to squiggle, less the build';
  return [{ name, figure: median(times), unit: 'ms', atMost: 350 }];
}

async function frameRows(page: Page): Promise<Row[]> {
  await page.keyboard.press('ControlOrMeta+Enter');
  await page
    .getByRole('status', { name: 'Run status' })
    .getByText(/Running/)
    .waitFor();
  const frames = await timeFrames(page);
  if (await runButton(page).isEnabled()) throw new Error('The run ended before the typing did.');
  const name = 'Frame while typing in 10,000 lines during a run';
  const slow = frames[Math.floor(frames.length * 0.99)]!;
  return [
    { name: `${name}, median`, figure: median(frames), unit: 'ms', atMost: 32 },
    { name: `${name}, 99th percentile`, figure: slow, unit: 'ms', atMost: 32 },
    { name: `${name}, longest`, figure: frames.at(-1)!, unit: 'ms', atMost: 32 },
  ];
}

export const suite: Suite = async ({ device }) => {
  const filter = filterFor(device);
  const long = KERNEL + Array.from({ length: LINES / 4 }, (_, i) => filler(i)).join('');
  return [
    ...(await withSource(KERNEL, filter, squiggleRows)),
    ...(await withSource(long, filter, frameRows)),
  ];
};
