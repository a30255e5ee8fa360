import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeviceLock } from './device-lock';
import { Ranking } from './ranking';
import { Scheduler } from './scheduler';

test('nothing else has the device during a turn alone, even after a failure', async () => {
  const turn = fc.record({
    mode: fc.constantFrom('shared', 'exclusive'),
    ticks: fc.nat(3),
    fails: fc.boolean(),
  });
  let mostAtOnce = 0;
  const property = fc.asyncProperty(fc.array(fc.array(turn), { maxLength: 5 }), async (runners) => {
    const lock = new DeviceLock();
    const active = new Set();
    const seen = [];
    const work = async (own) => {
      seen.push([...active.add(own)].map(({ mode }) => mode));
      for (let i = 0; i < own.ticks; i++) await setImmediate();
      active.delete(own);
      if (own.fails) throw new Error('It failed.');
    };
    const serve = async (runner) => {
      for (const own of runner) await lock.take(own.mode, () => work(own)).catch(() => {});
    };
    await Promise.all(runners.map(serve));
    expect(seen).toHaveLength(runners.flat().length);
    expect(seen.filter((modes) => modes.length > 1 && modes.includes('exclusive'))).toEqual([]);
    mostAtOnce = Math.max(mostAtOnce, ...seen.map(({ length }) => length));
  });
  await fc.assert(property, { seed: 1 });
  expect(mostAtOnce).toBeGreaterThan(2);
});

test('a candidate goes to the runner that has built its program, unless another would be idle', () => {
  const items = ['a1', 'a2', 'a3', 'b1', 'b2'];
  const scheduler = new Scheduler(
    ([program]) => program,
    () => items.shift(),
  );
  const [one, two] = [{}, {}];
  const dealt = [one, two, one, two, two, one].map((runner) => scheduler.next(runner));
  expect(dealt).toEqual(['a1', 'b1', 'a2', 'b2', 'a3', undefined]);
});

test('when the finalists were only lucky, those that they no longer beat are measured too', () => {
  const entries = [100, 110, 150, 300].map((medianNs, P) => ({
    trial: { params: { P }, outcome: 'ok', medianNs, atMs: 0 },
  }));
  const ranking = new Ranking({ kind: 'params' }, entries);
  const after = (...times) =>
    ranking
      .contenders(times.map((medianNs, P) => ({ params: { P }, medianNs })))
      .map(({ params }) => params.P);
  expect(after()).toEqual([0, 1]);
  expect(after(101, 112)).toEqual([]);
  expect(after(200, 210)).toEqual([2]);
});
