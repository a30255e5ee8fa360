import { driverEnvironment } from '../testing/drivers';
import { isAlive } from '../testing/processes';
import { Sshd } from '../testing/sshd';
import { expect, test } from './app';
import { editorLines, panel, pasteOver, problemRows, run, runButton, runStatus } from './workbench';

let sshd: Sshd;
test.beforeEach(async () => {
  sshd = await Sshd.start(driverEnvironment('pocl'));
});
test.afterEach(() => sshd.close());

const KERNEL = 'kernel void one(volatile global int *x) { x[get_global_id(0)] = 4711; }';
const options = () => ({
  env: { ...driverEnvironment('pocl'), ...sshd.env },
  files: {
    'one.cl': KERNEL,
    'one.clwb.json': JSON.stringify({
      version: 1,
      sources: ['one.cl'],
      device: 'host:gpu1 or cpu',
      buffers: { x: { type: 'int', shape: [4] } },
      steps: [{ kernel: 'one', global: [4], args: ['x'] }],
    }),
  },
  open: ['one.clwb.json', 'one.cl'],
});
const picker = (page) => page.getByRole('combobox', { name: 'Device' });
const hostRow = (page, name) => page.getByRole('listitem', { name, exact: true });

test('a host is added, used, lost, used again and removed', async ({ launch }) => {
  const app = await launch(options());
  const { page } = app;
  await run(page);
  expect(sshd.logins, "logins for the job's own filter").toBe(0);

  await app.menu('hosts.add');
  const field = page.getByLabel('Host to add');
  await expect(field).toBeFocused();
  for (const name of ['stranger', 'gpu1', '-oProxyCommand=true']) {
    await field.fill(name);
    await field.press('Enter');
  }
  await expect(page.getByRole('alert').filter({ hasText: 'for an option' })).toBeVisible();
  await expect(hostRow(page, 'stranger')).toContainText('it refused your key');
  await expect(hostRow(page, 'gpu1')).toContainText('Connected');
  await expect(picker(page)).not.toHaveValue(/gpu1/);
  await picker(page).fill('gpu1');
  await expect(page.getByRole('listbox', { name: 'Devices' }).getByRole('option')).not.toHaveCount(
    0,
  );
  await picker(page).press('Enter');
  await expect(picker(page)).toHaveValue(/^gpu1: /);

  await pasteOver(page, KERNEL.replace('4711', 'nothing'));
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await pasteOver(page, KERNEL.replace('{', '{ while (!x[0]);'));
  await runButton(page).click();
  await expect(runStatus(page)).toHaveText(/Running/);
  sshd.cut();
  await expect(problemRows(page).first()).toContainText('The connection to gpu1 was lost');
  await expect(editorLines(page)).toContainText('while');

  await pasteOver(page, KERNEL.replace('4711', '4712'));
  await run(page);
  await expect(panel(page, 'Results')).toContainText('4712');
  const workers = sshd.workers();
  expect(workers).not.toEqual([]);
  await page.getByRole('button', { name: 'Remove gpu1' }).click();
  await expect(picker(page)).toHaveValue(/^(pthread|cpu)/);
  await expect.poll(() => workers.filter(isAlive)).toEqual([]);
});
