import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../../shared/limits';
import { eventAt, eventsOf } from '../../../../shared/trace/columns';
import { makeFolder } from '../../../../testing/folders';
import { ElementReader } from './elements';
import { looksLikeTrace, readTraceFile } from './read';

const fixture = (name) => readFileSync(join(__dirname, 'fixtures', name), 'utf8');
/** Made up, in the form that the Intercept Layer's source writes. */
const INTERCEPT = fixture('intercept.json');

const fileOf = (contents, name = 'trace.json') => join(makeFolder({ [name]: contents }), name);
const read = (contents, name?) => readTraceFile(fileOf(contents, name));
const brief = (trace) => eventsOf(trace).map((e) => [e.queue, e.label, e.start, e.end]);

describe("the Intercept Layer's traces", () => {
  it('gives commands their type, sizes and enqueue time, and calls to the host', async () => {
    const { trace, ...origin } = await read(INTERCEPT);
    expect(origin).toEqual({ subject: 'denoise', device: 'Intel(R) UHD Graphics', warnings: [] });
    expect(eventsOf(trace)).toMatchObject([
      { type: 'CL_COMMAND_WRITE_BUFFER', bytes: 1228800, queued: 0, start: 15125, end: 219925 },
      { label: 'blur', queue: 'Queue 1', global: [640, 480], local: [10, 4], queued: 20000 },
      { type: 'CL_COMMAND_MAP_BUFFER', label: 'clEnqueueMapBuffer( R )', bytes: 1228800 },
    ]);
    expect(trace.commands[1].preferredMultiple).toBe(16);
    expect(eventsOf(trace.host).map(({ type, start }) => [type, start / 1000])).toEqual([
      ['Host work', -690],
      ['Build', -500],
      ['Host work', 0],
      ['Host work', 20],
      ['Wait', 60],
      ['Wait', 800],
    ]);
    expect(trace.host.commands[0].queue).toBe('Host Thread 4120');
  });

  const MARK = '[\n{"ph":"M","name":"clintercept_start_time","pid":1,"tid":7,"args":{}},\n';
  const line = (tid, name, ts, dur, id) =>
    `{"ph":"X","pid":1,"tid":${tid},"name":"${name}","ts":${ts},"dur":${dur},"args":{"id":${id}}},\n`;

  it.each([
    ['older versions', '-2', 'Queue 2'],
    ['a track a kernel', '"blur"', 'blur'],
  ])('reads the form of %s', async (_, tid, queue) => {
    const { trace } = await read(MARK + line(tid, 'blur', 5, 2, 0));
    expect(eventsOf(trace)).toMatchObject([
      { type: 'CL_COMMAND_NDRANGE_KERNEL', queue, end: 2000 },
    ]);
  });

  it('joins three stages into one command', async () => {
    const staged = (tid, name, ts, id) =>
      line(tid, `${name} (Queued)`, ts, 1, id) +
      line(tid, `${name} (Submitted)`, ts + 1, 2, id) +
      line(tid, `${name} (Execution)`, ts + 3, 4, id);
    const text = MARK + staged('0.1', 'blur', 10, 0) + staged('1.2', 'clEnqueueSVMMemcpy', 20, 1);
    expect(eventsOf((await read(text)).trace)).toMatchObject([
      { label: 'blur', queue: 'Queue 1', queued: 0, submit: 1000, start: 3000, end: 7000 },
      { type: 'CL_COMMAND_SVM_MEMCPY', queue: 'Queue 2', queued: 10000, submit: 11000 },
    ]);
  });

  it('shows the calls alone, if commands were not timed', async () => {
    const { trace } = await read(MARK + line(7, 'clFinish', 5, 2, 0));
    expect(brief(trace)).toEqual([['Thread 7', 'clFinish', 0, 2000]]);
  });

  it('keeps each whole event of a file that is cut off', async () => {
    const inMap = INTERCEPT.indexOf('R; 1228800');
    for (const tail of ['', '\0\0\0\0']) {
      const { trace, warnings } = await read(INTERCEPT.slice(0, inMap) + tail);
      expect(trace.command).toHaveLength(2);
      expect(warnings).toEqual([expect.stringContaining('cut off')]);
    }
    const { warnings } = await read(INTERCEPT.slice(0, INTERCEPT.lastIndexOf('{')));
    expect(warnings).toEqual([expect.stringContaining('no end')]);
  });

  it('leaves out a damaged event, and counts it', async () => {
    const text = INTERCEPT.replace('"clFinish"', '"clFinish')
      .replace('"ts":310.000', '"ts":31O')
      .replace('"dur":0.815', '"dur":-1');
    const { trace, warnings } = await read(text);
    expect([trace.command.length, trace.host.command.length]).toEqual([2, 4]);
    expect(warnings).toEqual(['3 damaged events were left out.']);
  });

  it.each([
    ['with a mark and CRLF', `\uFEFF${INTERCEPT.replaceAll('\n', '\r\n')}`, 'a.json'],
    [
      'indented in an object',
      { a: ['traceEvents', []], traceEvents: JSON.parse(INTERCEPT) },
      'a.json',
    ],
    ['with numbers as text', INTERCEPT.replace(/":([\d.]+)/g, '":"$1"'), 'a.json'],
    ['compressed', gzipSync(INTERCEPT), 'a.json.gz'],
  ])('reads the same %s', async (_, contents, name) => {
    expect(await read(contents, name)).toEqual(await read(INTERCEPT));
    expect(looksLikeTrace(fileOf(contents, name))).toBe(true);
  });
});

it("reads any program's spans, nested, asynchronous or never ended", async () => {
  const at = (ph, us, more?) => ({ ph, pid: 1, tid: 2, ts: 1.7e15 + us, ...more });
  const { trace } = await read([
    at('B', 0, { name: 'outer' }),
    at('B', 1, { name: 'inner' }),
    at('b', 2, { name: 'fetch', cat: 'net', id: 9 }),
    at('E', 3),
    at('C', 4, { name: 'counter' }),
    at('e', 8, { cat: 'net', id: 9 }),
    { ph: 'M', name: 'thread_name', pid: 1, tid: 2, args: { name: 'main' } },
  ]);
  expect(brief(trace)).toEqual([
    ['main', 'inner', 1000, 3000],
    ['net', 'fetch', 2000, 8000],
    ['main', 'outer', 0, 8000],
  ]);
});

describe('our own traces', () => {
  const VERSION_1 = fixture('version-1.trace.json');

  it('opens version 1', async () => {
    const { trace, subject, warnings } = await read(VERSION_1);
    expect([subject, warnings]).toEqual(['pair', []]);
    const launch = eventsOf(trace).find(({ label }) => label === 'twice');
    expect(launch).toMatchObject({ queue: 'compute', global: [64], local: [16] });
    expect(eventAt(trace, launch.after[0]).type).toBe('CL_COMMAND_FILL_BUFFER');
    expect(trace.host.commands[0].type).toBe('Build');
  });

  it('keeps a dependency when an earlier event is lost', async () => {
    const { trace } = await read(VERSION_1.replace('"cat":"write"', 'damaged'));
    expect(eventsOf(trace).map(({ after }) => after)).toEqual([undefined, [0], undefined]);
  });

  it.each([
    ['"version":1', '"version":2', /version 2.*Update CL Workbench/],
    ['"commands":[{"type"', '"commands":[{"kind"', /first event is damaged, at "commands.0.type"/],
  ])('refuses %s changed to %s', async (before, after, message) => {
    await expect(read(VERSION_1.replace(before, after))).rejects.toThrow(message);
  });
});

it.each([
  ['', /is empty/],
  ['{"version": 1, "steps": [{"ph": 1}]}', /not a Chrome trace/],
  ['[{"ph":"M"}, {"ph":"X","ts":1e300}]', /has no event with a time/],
  ['[{"ph":"X","ts":1,"du', /cut off before any event/],
  [Buffer.from('[{"ph":"X"}]', 'utf16le'), /not UTF-8/],
])('says what is wrong with %j', async (contents, message) => {
  await expect(read(contents)).rejects.toThrow(message);
});

it('does not take a job for a trace', () => {
  expect(looksLikeTrace(fileOf({ version: 1, params: { ph: 7 }, steps: [] }))).toBe(false);
});

it('finds the same events wherever the chunks end', () => {
  const event = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), {
    noNullPrototype: true,
  });
  fc.assert(
    fc.property(fc.array(event), fc.integer({ min: 1, max: 40 }), (traceEvents, size) => {
      const text = JSON.stringify(
        { 'a"[': { traceEvents: [{}] }, traceEvents, b: [{}] },
        null,
        size % 2,
      );
      const [bytes, reader, found] = [Buffer.from(text), new ElementReader(), []];
      for (let i = 0; i < bytes.length; i += size)
        found.push(...reader.push(bytes.subarray(i, i + size)));
      expect(JSON.stringify(found)).toBe(JSON.stringify(traceEvents));
      expect([reader.place, reader.damaged]).toEqual(['after', 0]);
    }),
    { seed: 1 },
  );
});

it('reads an event a line across chunks, and stops where the list does', () => {
  const bytes = Buffer.from(
    `{"traceEvents":${INTERCEPT},"samples":[\n{"a":1},\n{"a":2},\n{"a":3}]}`,
  );
  for (let size = 20; size < 500; size += 7) {
    const [reader, found] = [new ElementReader(), []];
    for (let i = 0; i < bytes.length; i += size)
      found.push(...reader.push(bytes.subarray(i, i + size)));
    expect(found).toEqual(JSON.parse(INTERCEPT));
  }
});

it('refuses an event past the limit', () => {
  const reader = new ElementReader();
  reader.push(Buffer.from('[{"name":"'.padEnd(LIMITS.traceEventBytes + 2, 'x')));
  expect(() => reader.push(Buffer.from('x'))).toThrow(/64.0 MiB, the limit/);
});
