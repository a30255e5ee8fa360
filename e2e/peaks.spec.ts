import { driverEnvironment } from '../testing/drivers';
import { expect, test } from './app';
import { editorLines, run, runStatus } from './workbench';

const files = {
  'scale.cl': 'kernel void scale(global double *x) { x[get_global_id(0)] *= 2; }',
  'scale.clwb.json': JSON.stringify({
    version: 1,
    sources: ['scale.cl'],
    buffers: { x: { type: 'double', shape: [256] } },
    steps: [{ kernel: 'scale', global: [256], args: ['x'], bytes: '16 * 256', flops: 256 }],
  }),
};
const button = (page, name) => page.getByRole('button', { name, exact: true });
const fp32 = (page) => page.getByRole('row', { name: /^fp32/ }).getByRole('cell');

async function showPeaks(app) {
  await expect(editorLines(app.page)).toBeVisible();
  await app.menu('peaks.show');
}

test('peaks are measured and remembered, and the roofline places runs and benches', async ({
  launch,
}) => {
  const options = { files, open: ['scale.clwb.json'], env: driverEnvironment('oclgrind') };
  const app = await launch(options);
  const { page } = app;
  await showPeaks(app);
  await expect(page.getByText('This device is not measured yet')).toBeVisible();
  await button(page, 'Measure').press('Enter');
  await expect(page.getByText('Run or bench a job on this device')).toBeVisible();
  await expect(fp32(page)).toHaveText(/^[\d.]+ \w?FLOP\/s$/);
  await expect(
    page.getByRole('note').filter({ hasText: 'say nothing of any hardware' }),
  ).toBeVisible();

  await run(page);
  await expect(page.getByRole('img', { name: 'Roofline, scale' })).toBeVisible();
  await expect(page.getByRole('status', { name: 'What bounds scale' })).toContainText(
    'at 0.0625 FLOP/B',
  );
  await expect(page.getByRole('combobox', { name: 'Precision' })).toHaveValue('fp64');
  await expect(page.getByText('from the last run')).toBeVisible();
  await button(page, 'Bench').click();
  await expect(page.getByText('from the last bench')).toBeVisible();

  const measured = await fp32(page).textContent();
  await app.close();
  const again = await launch({ ...options, userData: app.userData });
  await showPeaks(again);
  await expect(fp32(again.page)).toHaveText(measured);
});

test('a measurement shows its progress, and stops', async ({ launch }) => {
  const app = await launch({ files, open: ['scale.cl'], env: driverEnvironment('rusticl') });
  const { page } = app;
  await showPeaks(app);
  await expect(button(page, 'Measure')).toBeVisible();
  // In one go in the page, so that the measurement can't end between the two presses.
  const shown = await button(page, 'Measure').evaluate(async (measure: HTMLElement) => {
    measure.click();
    while (!document.querySelector('progress')) await new Promise((next) => setTimeout(next));
    const text = document.querySelector('[aria-label="Run status"]').textContent;
    [...document.querySelectorAll('button')].find((each) => each.textContent === 'Stop').click();
    return text;
  });
  expect(shown).toBe('Measuring peaks');
  await expect(runStatus(page)).toHaveText('Stopped');
  await expect(page.getByText('This device is not measured yet')).toBeVisible();
});
