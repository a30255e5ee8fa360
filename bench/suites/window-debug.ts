import type { Page } from '@playwright/test';
import { App } from '../../e2e/app';
import { median } from '../../shared/statistics/summary';
import { filterFor, type Row, type Suite } from '../suite';

const SAMPLES = 21;

/** Each pass is 7 events in each of 64 work-items. */
const sourceOf = (passes: number) => `kernel void walk(global uint *dst) {
  local uint seen[64];
  uint lid = get_local_id(0), state = lid;
  for (int i = 0; i < ${passes}; i++) {
    state = state * 1664525 + i;
    seen[lid] = state;
  }
  dst[lid] = state;
}`;
const PASSES = { short: 10, long: 2240 };

/** From the key to the frame that shows the stop. */
async function timeStep(page: Page, key: string): Promise<number> {
  await page.evaluate(() => performance.clearMarks());
  await page.keyboard.press(key);
  const elapsed = await page.waitForFunction(
    () => {
      const [pressed, painted] = ['pressed', 'painted'].map((name) =>
        performance.getEntriesByName(`debug-${name}`).at(-1),
      );
      return pressed && painted && painted.startTime - pressed.startTime;
    },
    undefined,
    { polling: 100 },
  );
  return (await elapsed.jsonValue()) as number;
}

async function measure(device: string, passes: number) {
  const buffers = { dst: { type: 'uint', shape: [64] } };
  const steps = [{ kernel: 'walk', global: [64], local: [64], args: ['dst'] }];
  const job = JSON.stringify({ version: 1, device, sources: ['walk.cl'], buffers, steps });
  await using app = await App.launch({
    files: { 'walk.cl': sourceOf(passes), 'walk.clwb.json': job },
    open: ['walk.cl'],
  });
  const { page } = app;
  await page.getByRole('tab', { name: 'walk.cl', exact: true }).click();
  await page.keyboard.press('F5');
  await page.getByLabel('Expression across the work-group').fill('state', { timeout: 120_000 });
  await page.keyboard.press('Enter');
  await timeStep(page, 'F5');
  const stepMs = async (key: string) => {
    const times = [];
    for (let i = 0; i < SAMPLES; i++) times.push(await timeStep(page, key));
    return median(times);
  };
  const [back, forwards] = [await stepMs('ControlOrMeta+F10'), await stepMs('F10')];
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  return { back, forwards, heap: usedSize / 2 ** 20 };
}

export const suite: Suite = async ({ device }): Promise<Row[]> => {
  const short = await measure(filterFor(device), PASSES.short);
  const { back, forwards, heap } = await measure(filterFor(device), PASSES.long);
  const baseline = { name: 'with 5,000 events', figure: short.heap };
  return [
    { name: 'Step back, 1,000,000 events', figure: back, unit: 'ms', atMost: 50 },
    { name: 'Step forwards, 1,000,000 events', figure: forwards, unit: 'ms', atMost: 50 },
    {
      name: "The window's heap, 1,000,000 events",
      figure: heap,
      unit: 'MiB',
      baseline,
      atMost: 1.1,
    },
  ];
};
