import { afterAll, expect, test } from 'vitest';
import { driverEnvironment } from '../../testing/drivers';
import { tunedArguments } from '../../testing/jobs';
import { Sshd } from '../../testing/sshd';
import { useWorkbench } from '../../testing/workbench';
import { connectHost } from '../hosts/actions';
import { useTune } from './store';

const app = useWorkbench('pocl');
const sshd = await Sshd.start(driverEnvironment('oclgrind'));
afterAll(() => sshd.close());
Object.assign(process.env, sshd.env);

test('a search stays on the chosen device until all hosts are asked for, and unlike devices each get a winner', async () => {
  await app.open(tunedArguments(2, 1), 'k.cl');
  await connectHost('gpu1');
  await app.command('tune.start');
  expect(useTune.getState().searches).toBeUndefined();

  const tuning = app.view('tuning');
  await tuning.set('Search on', 'all');
  await app.command('tune.start');
  expect(app.status()).toBe('2 winners');
  expect(useTune.getState().report).toMatchObject({ device: { host: undefined }, resumed: 2 });
  await tuning.set('Results of', '1');
  expect(useTune.getState().report).toMatchObject({ device: { host: 'gpu1' }, resumed: 0 });
  expect(tuning.all('status', 'Tuning result')[0]).toMatch(/^Best .*2 of 2 tried/);
});
