import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { allocateTrace, joinTraces } from '../../../../shared/trace/columns';
import { piecesOf } from '../../../../shared/trace/file';
import { makeFolder } from '../../../../testing/folders';
import { traceOf } from '../../../../testing/trace';
import { chromeTraceText } from './chrome';
import { readTraceFile } from './read';
import { writeTraceFile } from './write';

const folder = makeFolder();
const time = fc.oneof(
  fc.nat(50),
  fc.nat(),
  fc.nat().map((n) => n * 1001),
);
const anyTrace = fc
  .array(
    fc.record({
      times: fc.tuple(time, time, time, time),
      label: fc.string({ unit: 'binary', maxLength: 6 }),
      queue: fc.constantFrom('a', 'b'),
      waits: fc.boolean(),
    }),
    { minLength: 1 },
  )
  .map((events) => ({
    ...traceOf(
      events.map(({ times, waits, ...command }, i) => {
        const [queued, submit, start, end] = times.sort((a, b) => a - b);
        return { ...command, queued, submit, start, end, after: waits && i ? [i - 1] : [] };
      }),
    ),
    passes: [Uint32Array.from(events, (_, i) => i + 1)],
    clockErrors: [{ from: 0, ns: 7 }],
    host: traceOf([{ type: 'Build', label: 'Build', queue: 'Host', start: -5001, end: -1 }]),
  }));

it('reads back each nanosecond, name and dependency', async () => {
  await fc.assert(
    fc.asyncProperty(anyTrace, async (trace) => {
      const recording = { trace, subject: 'a "job"', device: 'GPU', computeUnits: 4 };
      writeTraceFile(join(folder, 'a.json'), recording);
      expect(await readTraceFile(join(folder, 'a.json'))).toEqual({ ...recording, warnings: [] });
      expect(joinTraces([...piecesOf(trace, 3)])).toEqual(trace);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('reads a long trace, which takes the quick way, and leaves out only its damaged event', async () => {
  const length = 100_001;
  const few = traceOf([
    { start: 0, end: 0 },
    { label: 'x → "y"', start: 0, end: 0 },
  ]);
  const trace = {
    ...allocateTrace(length, few.commands),
    waits: Uint32Array.of(70_000, 3, 70_000, 69_999),
    passes: [new Uint32Array(length).fill(4, 9), new Uint32Array(length).fill(1, 50_000)],
  };
  for (let i = 0; i < length; i++) {
    trace.command[i] = i % 2;
    trace.submit[i] = (trace.queued[i] = i * 1_000_003) + (i % 11);
    trace.end[i] = (trace.start[i] = trace.submit[i] + (i % 13)) + (i % 2100);
  }
  const path = join(folder, 'long.json');
  writeTraceFile(path, { trace });
  expect(isDeepStrictEqual((await readTraceFile(path)).trace, trace)).toBe(true);

  writeFileSync(path, readFileSync(path, 'latin1').replace('"id":90000,', '"id":90000,,'));
  const damaged = await readTraceFile(path);
  expect(damaged.warnings).toEqual(['1 damaged event was left out.']);
  expect(damaged.trace.command.length).toBe(length - 1);
});

it('has nothing that Perfetto drops: no time before 0, no overlap on a thread, no loose flow', () => {
  fc.assert(
    fc.property(anyTrace, (trace) => {
      const { traceEvents } = JSON.parse([...chromeTraceText({ trace })].join(''));
      const ofPhase = (ph) => traceEvents.filter((event) => event.ph === ph);
      expect(traceEvents.filter(({ ts }) => ts < 0)).toEqual([]);
      const freeAt = {};
      for (const { tid, ts, dur } of ofPhase('X').sort((a, b) => a.ts - b.ts || a.dur - b.dur)) {
        expect(Math.round(ts * 1000)).toBeGreaterThanOrEqual(freeAt[tid] ?? 0);
        freeAt[tid] = Math.round(ts * 1000) + Math.round(dur * 1000);
        expect(ofPhase('M').some((m) => m.name === 'thread_name' && m.tid === tid)).toBe(true);
      }
      expect(ofPhase('f')).toHaveLength((trace.waits?.length ?? 0) / 2);
      for (const flow of [...ofPhase('s'), ...ofPhase('f')])
        expect(ofPhase('X').some(({ tid, ts }) => tid === flow.tid && ts === flow.ts)).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('writes a name that a spreadsheet would run as text', () => {
  const labels = ['=1+1', '@a\nb', 'x, "y"'];
  const trace = traceOf(labels.map((label, i) => ({ label, start: i, end: 9, global: [4, 2] })));
  writeTraceFile(join(folder, 'a.csv'), { trace });
  const text = readFileSync(join(folder, 'a.csv'), 'utf8');
  expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { label: "'=1+1", global: '4x2', duration_ns: '9' },
    { label: "'@a\nb" },
    { label: 'x, "y"', start_ns: '2' },
  ]);
});
