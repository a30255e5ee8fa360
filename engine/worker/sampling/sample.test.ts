import { afterEach, expect, test, vi } from 'vitest';
import { marginOf } from '../../../shared/statistics/paired';
import { summarize } from '../../../shared/statistics/summary';
import { compareTimes, driftOf } from '../../../shared/statistics/verdict';
import { sample, sampleInTurns } from './sample';

const CPU = { types: ['cpu'] };
const MS = 1e6;
const SERIES = 100;

afterEach(() => vi.unstubAllGlobals());

/** How much longer a sample takes, from the time in seconds, a random number and its place in line. */
const LOADS = {
  quiet: (_, random) => 1 + 0.02 * random(),
  'switched on and off': (seconds, random) =>
    seconds % 7 < 3.5 ? 1 + 0.02 * random() : 1.5 + 2 * random(),
  'that grows': (seconds, random) => 1 + (seconds % 12) + 0.1 * random(),
  'that interrupts': (_, random) => (random() < 0.4 ? 1 + 10 * random() : 1 + 0.05 * random()),
  'on every second sample': (_, random, count) => (count % 2 ? 1.3 : 1) + 0.1 * random(),
};

/** A machine whose clock moves only as samples are taken. */
function simulate(load) {
  let [seed, ms, count] = [1, 0, 0];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  vi.stubGlobal('performance', { now: () => ms });
  return (ns) => () => {
    const taken = ns * load(ms / 1000, random, count++);
    ms += taken / MS;
    return taken;
  };
}

function inTurns(load, ratio) {
  const kernel = simulate(load);
  const take = { before: kernel(2 * MS), after: kernel(2 * MS * ratio) };
  return Array.from({ length: SERIES }, () => sampleInTurns(take, marginOf(CPU)).change);
}

const count = (changes, ...wanted) => changes.filter((c) => wanted.includes(c.verdict)).length;

test.each(Object.keys(LOADS))('in turns, with a load %s', (name) => {
  const [itself, more, less] = [1, 1.1, 1 / 1.1].map((ratio) => inTurns(LOADS[name], ratio));
  expect(count(itself, 'faster', 'slower')).toBeLessThanOrEqual(SERIES / 20);
  expect(count([...more, ...less], 'same') + count(more, 'faster') + count(less, 'slower')).toBe(0);
  // Where going second costs more than the change does, the answer is "unclear".
  if (name === 'on every second sample') return;
  expect(count(more, 'slower')).toBeGreaterThanOrEqual(0.95 * SERIES);
  expect(count(less, 'faster')).toBeGreaterThanOrEqual(0.95 * SERIES);
  const held = more.filter(({ interval: [low, high] }) => low <= 1.1 && 1.1 <= high);
  expect(held.length).toBeGreaterThanOrEqual(0.95 * SERIES);
});

test('the same load fools two measurements that are taken apart', () => {
  const take = simulate(LOADS['switched on and off'])(2 * MS);
  const measure = () => summarize(sample(take).values);
  const changes = Array.from({ length: SERIES }, () =>
    compareTimes(measure(), measure(), driftOf(CPU)),
  );
  expect(count(changes, 'faster', 'slower')).toBeGreaterThan(SERIES / 20);
});

test('a quiet machine says "same" at once, and a hopeless one "unclear" at the limit', () => {
  const outcome = (load) => {
    const take = simulate(load)(100 * MS);
    const { change, stoppedBy } = sampleInTurns({ before: take, after: take }, marginOf(CPU));
    return [change.verdict, stoppedBy];
  };
  expect(outcome(LOADS.quiet)).toEqual(['same', 'decided']);
  expect(outcome((_, random) => 1 + 5 * random())).toEqual(['unclear', 'time']);
});
