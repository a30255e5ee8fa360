import { readFileSync } from 'node:fs';
import { driverEnvironment } from '../testing/drivers';
import { makeFolder } from '../testing/folders';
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

test('stored hosts connect at the start, and a chosen device waits for its host', async ({
  launch,
}) => {
  // The sample's own host is switched off, since other tests open it with the real ssh.
  const stored = JSON.parse(readFileSync('e2e/fixtures/settings-v1/hosts.json', 'utf8'));
  stored.value.hosts.push({ name: 'gpu1', connect: true });
  const userData = makeFolder({ 'settings/hosts.json': stored });
  // This machine has no driver at all.
  const env = { ...driverEnvironment(), ...sshd.env };
  const first = await launch({ ...options(), env, userData });
  await expect(picker(first.page)).toHaveValue('Choose a device on gpu1');
  await first.page.getByRole('button', { name: 'Hosts', exact: true }).click();
  await expect(hostRow(first.page, 'ada@spare:2222')).toContainText('Disconnected');
  await hostRow(first.page, 'gpu1').getByRole('button', { pressed: false, name: /CPU/ }).click();
  await run(first.page);
  await first.close();

  sshd.close();
  const { page } = await launch({ ...options(), env, userData });
  await expect(picker(page)).toHaveValue('gpu1: Not connected');
  await sshd.open();
  await run(page);
  await expect(panel(page, 'Results')).toContainText('4711');
  await expect(problemRows(page)).toHaveCount(0);
});
