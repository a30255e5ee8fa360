import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layOut, traceOf } from '../../testing/trace';
import { GapExplainer } from './causes';
import { accountsOf, gapsPassing, sortGaps } from './gap-list';
import { busyTime, gapById, gapsIn } from './gaps';
import { sortedBy } from './order';
import { finished, SLICE } from './slices';

const work = (label, start, end, more = {}) => ({
  ...{ type: 'Host work', queue: 'Host', label, start, end },
  ...more,
});
const listed = (layout, key = 'length', filter = {}) => {
  const ids = finished(gapsPassing(layout, { query: '', ...filter }));
  const sorted = finished(sortGaps(layout, ids, { key, descending: key === 'length' }));
  return [...sorted].map((id) => gapById(layout.devices, id));
};

/** Of the longest gap. */
function causes(events, spans?, more = {}) {
  const layout = layOut({ ...traceOf(events), host: spans && traceOf(spans), ...more });
  const shares = new GapExplainer(layout).explain(listed(layout)[0]);
  return Object.fromEntries(
    shares.map(({ kind, label, ns }) => [kind === 'host' ? label : kind, ns]),
  );
}

it('accounts for each nanosecond of each device, as counting them one by one does', () => {
  const time = fc.nat(12);
  const event = fc.tuple(fc.nat(400), time, time, time, fc.constantFrom('x', 'y'), fc.boolean());
  const span = fc.tuple(fc.nat(400), fc.nat(60), fc.constantFrom('a', 'b'));
  const many = { minLength: 1, maxLength: 120, size: 'max' };
  fc.assert(
    fc.property(fc.array(event, many), fc.array(span), fc.nat(400), (given, spans, middle) => {
      const events = given.map(([queued, a, b, c, device, other]) => ({
        ...{ device, queue: device + other, queued, submit: queued + a },
        ...{ start: queued + a + b, end: queued + a + b + c },
      }));
      const host = traceOf(spans.map(([at, ns, label]) => work(label, at, at + ns)));
      const layout = layOut({ ...traceOf(events), host: spans.length ? host : undefined });
      const { from, to } = layout.extent;
      const all = listed(layout, 'start');
      finished(accountsOf(layout)).forEach((account, i) => {
        const device = layout.devices[i];
        const own = events.filter((e) => e.device === (account.device ?? e.device));
        const busy = Array.from({ length: to - from }, (_, t) => from + t).filter((t) =>
          own.some(({ start, end }) => start <= t && t < end),
        );
        expect([account.busyNs, account.idleNs]).toEqual([busy.length, to - from - busy.length]);
        expect(account.causes.reduce((sum, { ns }) => sum + ns, 0)).toBe(account.idleNs);
        expect(account.causes.filter(({ ns }) => ns <= 0)).toEqual([]);
        expect(busyTime(device, { from: -5, to: middle })).toBe(
          busy.filter((t) => t < middle).length,
        );
        const last = device.firstGap + own.length;
        const gaps = all.filter(({ id }) => id >= device.firstGap && id <= last);
        expect(gaps).toHaveLength(account.gapCount);
        expect(gapsIn(device, layout.extent, 5)).toEqual(gaps.filter((g) => g.to - g.from >= 5));
      });
    }),
    { seed: 1, numRuns: 100 },
  );
});

const FIRST = { start: 0, end: 100 };
const NEXT = { queued: 600, submit: 650, start: 1000, end: 1100 };

it("gives a gap to the host until the next command is enqueued, and then to that command's waits", () => {
  const spans = [work('clFinish', 0, 150, { type: 'Wait' }), work('Fill', 200, 900)];
  expect(causes([FIRST, NEXT], spans)).toEqual({
    'Host: waiting in clFinish': 50,
    unexplained: 50,
    'Host: Fill': 400,
    queued: 50,
    driver: 350,
  });
  expect(causes([FIRST, NEXT])).toEqual({ unexplained: 500, queued: 50, driver: 350 });
  const gate = { type: 'CL_COMMAND_USER', queue: 'user events', start: 0, end: 800 };
  expect(causes([FIRST, gate, { ...NEXT, after: [1] }])).toEqual({
    unexplained: 500,
    dependency: 200,
    driver: 200,
  });
});

it("names nothing within the clocks' error", () => {
  const withError = (ns) =>
    causes([FIRST, NEXT], [work('Fill', 0, 900)], {
      clockErrors: [
        { from: 0, ns: 1 },
        { from: 300, ns },
      ],
    });
  expect(withError(500)).toMatchObject({ imprecise: 500 });
  expect(withError(499)).toMatchObject({ 'Host: Fill': 500 });
});

it('asks only the thread that enqueued, and gives an application only the time between its calls', () => {
  const spans = [
    work('clFinish', 0, 2000, { type: 'Wait', queue: 'Other' }),
    work('clFlush', 150, 160),
    work('clEnqueueTask', 400, 610),
    work('Copying', 450, 550),
  ];
  const expected = {
    ...{ unexplained: 50, 'Host: clFlush': 10, application: 240 },
    ...{ 'Host: clEnqueueTask': 100, 'Host: Copying': 100, queued: 50, driver: 350 },
  };
  expect(causes([FIRST, NEXT], spans)).toEqual(expected);
  const rival = [...spans, work('clEnqueueTask', 590, 700, { queue: 'Third' })];
  expect(causes([FIRST, NEXT], rival)).toMatchObject({ unexplained: 500 });
  expect(causes([FIRST, { ...NEXT, thread: 'Host' }], rival)).toEqual(expected);
});

it('sorts and narrows the gaps', () => {
  const layout = layOut(
    traceOf([
      { label: 'c', queued: 0, start: 5, end: 10 },
      { label: 'a', start: 40, end: 50 },
      { label: 'b', queued: 0, start: 70, end: 80 },
    ]),
  );
  const starts = (key, filter?) => listed(layout, key, filter).map(({ from }) => from);
  expect(['length', 'start', 'label', 'cause'].map((key) => starts(key))).toEqual([
    [10, 50, 0],
    [0, 10, 50],
    [10, 50, 0],
    [0, 50, 10],
  ]);
  expect(starts('start', { query: 'b' })).toEqual([50]);
  expect(starts('start', { range: { from: 5, to: 45 } })).toEqual([10]);
});

it('knows no idle time where a command is untimed, or the trace is not of OpenCL', () => {
  expect(layOut(traceOf([FIRST, { ...NEXT, untimed: true }])).devices).toEqual([]);
  expect(layOut(traceOf([{ ...FIRST, type: 'Span' }])).devices).toEqual([]);
});

it('sorts across slices as a comparison sort does', () => {
  const events = Uint32Array.from({ length: 2 * SLICE + 7 }, (_, i) => i);
  const keyOf = (i) => ((i * 7919) % 1009) * 2 ** 30 - 2 ** 35;
  const sorted = events.slice().sort((a, b) => keyOf(a) - keyOf(b) || a - b);
  expect(finished(sortedBy(events, keyOf)).every((event, i) => event === sorted[i])).toBe(true);
});
