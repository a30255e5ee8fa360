import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { fail } from '../shared/problem';
import { Router } from './router';

const ignore = () => {};

test('a request that breaks the contract never reaches its handler', async () => {
  const save = vi.fn();
  const router = new Router({ 'files.save': save });
  expect(await router.invoke(1, 'files.save', { path: '/a.cl', text: 3 }, ignore)).toMatchObject({
    problems: [{ kind: 'input', message: expect.stringMatching(/files\.save.*text:/) }],
  });
  expect(await router.invoke(2, 'constructor', {}, ignore)).toMatchObject({
    problems: [{ message: 'There is no call named constructor.' }],
  });
  expect(save).not.toHaveBeenCalled();
});

test("a handler's failure comes back as problems", async () => {
  const router = new Router({ 'files.choose': () => fail('input', 'No.', { line: 3 }) });
  expect(await router.invoke(1, 'files.choose', undefined, ignore)).toEqual({
    problems: [{ kind: 'input', severity: 'error', message: 'No.', line: 3 }],
  });
});

test('calls report progress, and are stopped one at a time or all at once', async () => {
  const stopped = [];
  const router = new Router({
    async 'job.run'({ file }, { signal, onProgress }) {
      onProgress({ phase: 'running' });
      await once(signal, 'abort');
      return stopped.push(file);
    },
  });
  const progress = vi.fn();
  const first = router.invoke(1, 'job.run', { file: 'a' }, progress);
  const second = router.invoke(2, 'job.run', { file: 'b' }, ignore);
  router.cancel(2);
  await second;
  expect(stopped).toEqual(['b']);
  router.cancelAll();
  expect(await first).toEqual({ value: 2 });
  expect(progress.mock.calls).toEqual([[{ phase: 'running' }]]);
});
