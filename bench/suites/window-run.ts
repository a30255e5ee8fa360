import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { App } from '../../e2e/app';
import { median } from '../../shared/statistics/summary';
import { filterFor, type Suite } from '../suite';

const WARM_UP = 2;
const SAMPLES = 21;

/** From the press to the frame that shows the result, less the driver's own time. */
async function timeRun(page: Page): Promise<number> {
  await page.evaluate(() => performance.clearMarks());
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const elapsed = await page.waitForFunction(
    () => {
      const [pressed] = performance.getEntriesByName('run-pressed');
      const [painted] = performance.getEntriesByName('run-painted') as PerformanceMark[];
      if (!pressed || !painted) return undefined;
      return { ms: painted.startTime - pressed.startTime - painted.detail.driverMs };
    },
    undefined,
    { polling: 200 },
  );
  return (await elapsed.jsonValue())!.ms;
}

export const suite: Suite = async ({ device, dist }) => {
  const example = (name: string) => readFileSync(join(dist, '../examples/saxpy', name), 'utf8');
  const filter = JSON.stringify(filterFor(device));
  const job = example('saxpy.clwb.json').replace(
    '"params": {',
    `"device": ${filter}, "params": { "GPU": 0,`,
  );
  await using app = await App.launch({
    files: { 'saxpy.cl': example('saxpy.cl'), 'saxpy.clwb.json': job },
    open: ['saxpy.cl'],
  });
  await app.page.locator('.view-lines').waitFor();
  const times = [];
  for (let i = 0; i < WARM_UP + SAMPLES; i++) times.push(await timeRun(app.page));
  const figure = median(times.slice(WARM_UP));
  return [{ name: 'Run to result, less the driver', figure, unit: 'ms', atMost: 50 }];
};
