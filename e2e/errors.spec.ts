import { expect, test } from './app';
import { panel, problemRows, run, runStatus } from './workbench';

const SOURCE = `__kernel void stamp(__global int *dst, int pitch) {
  dst[get_global_id(0) * pitch] = 7;
}
__kernel void root(__global float *x) { x[get_global_id(0)] = sqrt(2.0f - get_global_id(0)); }
`;

const open = (buffers, steps) => ({
  files: {
    'k.cl': SOURCE,
    'k.clwb.json': JSON.stringify(
      { version: 1, sources: ['k.cl'], device: 'platform:portable', buffers, steps },
      null,
      2,
    ),
  },
  open: ['k.clwb.json'],
});
const dst = { type: 'int', shape: [1000] };

test('a launch is refused and fixed, a guard catches what follows, and guards go off', async ({
  launch,
}) => {
  const app = await launch(
    open({ dst }, [{ kernel: 'stamp', global: [1000], local: [64], args: ['dst', 1] }]),
  );
  const { page } = app;
  await run(page);
  await expect(problemRows(page)).toContainText([
    /Local size 64 does not divide global size 1000.*-54/s,
  ]);
  await problemRows(page).getByRole('button', { name: 'Round the global size up to 1024' }).click();
  await run(page);
  await expect(problemRows(page)).toContainText(['stamp wrote 24 elements past the end of dst']);

  await problemRows(page).getByRole('button', { name: 'Find the line' }).waitFor();
  await page.getByLabel('Global size x').fill('500');
  await page.getByLabel('Local size x').fill('50');
  await run(page);
  await page.getByRole('tab', { name: /^Problems/ }).click();
  await expect(problemRows(page)).toContainText(['dst was only partly written']);

  const guards = page.getByRole('button', { name: 'Guard bands' });
  await guards.click();
  await run(page);
  await expect(page.getByRole('tab', { name: /^Problems/ })).toHaveText('Problems');
  await app.close();
  const again = await launch({ userData: app.userData });
  await expect(again.page.getByRole('button', { name: 'Guard bands' })).toHaveAttribute(
    'aria-pressed',
    'false',
  );
});

test('a crash names its step and leaves the timeline, and a NaN leads to its element', async ({
  launch,
}) => {
  const steps = [
    { kernel: 'root', global: [8], args: ['x'] },
    { kernel: 'stamp', global: [1000], args: { dst: 'dst', pitch: 2 ** 20 } },
  ];
  const { page } = await launch(open({ dst, x: { type: 'float', shape: [8] } }, steps));
  await run(page);
  await expect(problemRows(page)).toContainText(['while running kernel stamp (steps[1])']);
  await expect(panel(page, 'Timeline')).toContainText('root');

  await page
    .getByRole('button', { name: /Launch stamp/ })
    .first()
    .click();
  await page.getByLabel('Value of pitch').fill('1');
  await run(page);
  await expect(runStatus(page)).toContainText('Kernel');
  await page.getByRole('tab', { name: /^Problems/ }).click();
  await expect(problemRows(page)).toContainText([
    'x holds 5 NaN values after the run, the first at x[3]',
  ]);
  await problemRows(page).getByRole('button', { name: 'Show in Results' }).click();
  await expect(panel(page, 'Results').getByRole('row', { selected: true })).toContainText(
    /^3.*nan/,
  );
});
