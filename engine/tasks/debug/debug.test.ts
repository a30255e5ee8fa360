import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { debugJob, readPage, runJob, valueInRecord, viewRecord, watchLaunch } from '../..';
import type { DebugReport, DebugRequest } from '../../../shared/debug/model';
import type { Move, ViewQuery } from '../../../shared/debug/view';
import { clwb, clwbJson } from '../../../testing/clwb';
import { HEADER, INTEGERS, INTEGERS_JOB, lineOf } from '../../../testing/debug-cases';
import { useEngine, writeJob } from '../../../testing/engine';

const { engine, values } = useEngine('pocl');

const messages = ({ problems }: Pick<DebugReport, 'problems'>) =>
  problems.map(({ message }) => message).join('\n');

/** Records, and gives a function that moves in the record. */
async function open(request: DebugRequest) {
  const report = await debugJob(engine, request);
  expect(report.start, messages(report)).toBeDefined();
  let at = report.start!;
  const moment = () => ({ recordId: report.recording!.id, at, frame: 0 });
  async function go(move?: Move, more: Partial<ViewQuery> = {}) {
    const view = await viewRecord(engine, {
      ...moment(),
      move,
      breakpoints: [],
      watches: [],
      open: {},
      ...more,
    });
    at = view.at;
    return { ...view, line: view.frames[0]!.line };
  }
  const row = (expression: string) => valueInRecord(engine, { ...moment(), expression });
  return { report, go, row, text: async (expression: string) => (await row(expression)).text };
}

describe('an integer kernel', () => {
  const file = writeJob(...INTEGERS_JOB);
  const source = join(dirname(file), 'kernel.cl');
  const at = (name: string, condition?: string) => ({
    file: source,
    line: lineOf(INTEGERS, name),
    condition,
  });
  const list = (name: string, more: Partial<DebugRequest> = {}) =>
    debugJob(engine, { file, item: [11], breakpoints: [at(name)], list: [], ...more });

  test('a stop has every kind of variable, as a job writes it', async () => {
    const report = await list('met');
    expect(messages(report)).toBe('');
    expect(report.stops).toEqual([
      {
        ...{
          file: source,
          line: at('met').line,
          item: [11],
          stack: ['values'],
          calls: [],
          unset: ['later'],
        },
        variables: {
          ...{
            src: 'input',
            dst: 'output',
            count: 'count',
            n: 4,
            id: 11,
            lid: 3,
            later: null,
            calls: 0,
          },
          shared: [64, 81, 100, 121, 144, 169, 196, 225],
          ...{ odd: true, big: '18446744073709551611', v: [11, -11, 22, -22] },
          cell: { tag: 1, at: [11, 5], taps: [-4, 2, 3] },
          tight: { a: 1, b: 0x01020304 },
          partly: [null, 1000, null],
          ...{ p: 'input + 12', before: 'input - 2', none: null },
        },
      },
    ]);
  });

  test('each arrival is listed before its line runs', async () => {
    const pick = ({ stops }: DebugReport, ...names: string[]) =>
      stops!.map(({ variables }) => names.map((name) => variables[name]));
    expect(pick(await list('add'), 'i', 'sum', 'calls')).toEqual([
      [1, 0, 0],
      [3, 243, 1],
    ]);
    expect(pick(await list('loop'), 'i')).toEqual([[undefined], [0], [1], [2], [3]]);
    expect(pick(await list('continued'), 'later')).toEqual([[null]]);
    expect(pick(await list('end'), 'later')).toEqual([[613]]);
  });

  test('a line with no code, or never reached, and a launch or work-item that is not there, say so', async () => {
    expect((await list('nothing')).problems).toMatchObject([
      { kind: 'input', message: expect.stringContaining('has no code') },
    ]);
    expect(await list('never')).toMatchObject({
      status: 'ok',
      stops: [],
      said: expect.stringContaining('never reaches line'),
    });
    expect(messages(await list('met', { item: [16] }))).toContain('from 0 to 15');
    expect(messages(await list('met', { launch: 2 }))).toBe(
      'The job makes 1 launch, so there is no launch 2.',
    );
    expect(messages(await list('met', { breakpoints: [{ file: 'other.h', line: 1 }] }))).toContain(
      'kernel.cl and cell.h',
    );
    expect(messages(await list('met', { breakpoints: [at('met', 'idd > 0')] }))).toContain(
      'idd is not in scope',
    );
  });

  test('recording changes no output', async () => {
    const [run, recorded] = [
      await runJob(engine, { file }),
      await list('met', { keep: ['output'] }),
    ];
    for (const name of ['output', 'count'])
      expect(await values({ ...run, resultId: recorded.resultId }, name)).toEqual(
        await values(run, name),
      );
  });

  test('steps go over, into and out, and each of them back', async () => {
    const { go, text } = await open({ file, item: [11], breakpoints: [at('add')] });
    const lines = async (...moves: Move[]) => {
      const found = [];
      for (const move of moves) found.push((await go(move)).line);
      return found;
    };
    const [add, loop, scale] = [at('add').line, at('loop').line, lineOf(HEADER, 'scale')];
    expect(await lines({ kind: 'over' }, { kind: 'over', back: true })).toEqual([loop, add]);
    expect(await lines({ kind: 'into' }, { kind: 'into' })).toEqual([scale - 1, scale]);
    expect([await text('calls'), await text('*calls'), await text('sum')]).toEqual([
      '&calls → 1',
      '1',
      'sum is not in scope here.',
    ]);
    const outer = await go(undefined, { frame: 1, watches: ['i'] });
    expect([outer.frames.map(({ name }) => name), outer.watches[0]!.text]).toEqual([
      ['scaled', 'values'],
      '1',
    ]);
    expect(
      await lines({ kind: 'out' }, { kind: 'into', back: true }, { kind: 'out', back: true }),
    ).toEqual([loop, scale + 1, add]);
    await go({ kind: 'continue' }, { breakpoints: [at('test', 'i == 3')] });
    expect(await text('sum')).toBe('243');
    expect(await go({ kind: 'continue' })).toMatchObject({
      line: at('end').line,
      said: 'Work-item 11 ends here.',
    });
    expect(await lines({ kind: 'line', back: true, to: at('add') })).toEqual([add]);
    expect((await go()).inline.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['sum = 0', 'shared[3] = 121', 'v.z = 22, v.w = -22']),
    );
    expect((await go({ kind: 'line', to: at('never') })).said).toContain('does not reach');
  });

  test('expressions follow OpenCL C, with the macros, constants and types of the program', async () => {
    const { text, row } = await open({ file, item: [11], breakpoints: [at('store')] });
    const expected = {
      'id / 2 * GAIN + BIAS': '22',
      '-7 / 2 + -7 % 2': '-4',
      '0u - 1': '4294967295',
      '-1 < 1u': '0',
      'big + 5': '0',
      '1 << 33': '2',
      '(uchar)300': '44',
      '0.1f + 0.2f': '0.3',
      'INT_MAX + 1': '-2147483648',
      '010 + 0x10': '24',
      'v.wzyx + 1': '(-21, 23, -10, 12)',
      'v > 0': '(-1, 0, -1, 0)',
      '(int2)(id, 1) * 2': '(22, 2)',
      'as_uint(1.0f)': '1065353216',
      'clamp(id, 0, 5)': '5',
      'get_group_id(0) * get_local_size(0)': '8',
      'cell.at.y + (&cell)->taps[0]': '1',
      'STEPS[2]': '100',
      'p - src': '12',
      'p[1]': '169',
      'p + 2': 'input + 14 → 196',
      'sizeof(cell)': '24',
      'src[16]': 'out of bounds',
      '*none': 'behind a null pointer',
      'none && *none': '0',
      'p != 0': '1',
      'partly[0] + 1': 'not set',
      partly: '[?, 1000, ?]',
      'id / 0': 'divides by 0',
      'id = 1': "A record can't be changed. To compare, write ==.",
      'src[1': '"src[1" is not an expression of OpenCL C.',
    };
    const found = await Promise.all(
      Object.keys(expected).map(async (one) => [one, await text(one)]),
    );
    expect(Object.fromEntries(found)).toEqual(expected);
    expect((await row('dst[0]')).doubt).toContain('Other work-groups');
    expect((await row('dst[11]')).doubt).toBeUndefined();
    expect((await row('*count')).doubt).toContain('atomically');
  });

  test('the work-group is seen at the same pass of a loop, and a value leads to its line', async () => {
    const { go, text } = await open({ file, item: [11], breakpoints: [at('add', 'i == 3')] });
    const { group } = await go(undefined, { across: 'id * 10 + i' });
    expect(group!.cells.map(({ number }) => number)).toEqual([
      undefined,
      93,
      undefined,
      113,
      undefined,
      133,
      undefined,
      153,
    ]);
    expect(await go({ kind: 'item', id: [13] })).toMatchObject({ line: at('add').line, id: [13] });
    expect(await go({ kind: 'item', id: [12] })).toMatchObject({
      line: at('test').line,
      said: expect.stringContaining('does not get'),
    });
    expect(await text('i')).toBe('3');
    expect(await go({ kind: 'item', id: [2] })).toMatchObject({ id: [12], needsRecording: true });
    expect(await go({ kind: 'origin', expression: 'sum' })).toMatchObject({ line: at('add').line });
    expect(await text('i')).toBe('2');
    expect(await go({ kind: 'origin', expression: 'shared[1]' })).toMatchObject({
      line: at('share').line,
      id: [9],
    });
    expect(await text('shared')).toBe('not set');
    expect((await go({ kind: 'origin', expression: 'n' })).said).toContain('the job sets');
  });

  test('a condition chooses the work-item, and a watch over the launch is a buffer', async () => {
    const first = await debugJob(engine, {
      file,
      where: at('add', 'sum > 50 * GAIN && src[id + 100 * odd] >= 0'),
      list: [],
    });
    expect(first.stops, messages(first)).toMatchObject([
      { item: [8], variables: { i: 2, sum: 192 } },
    ]);
    const watch = await watchLaunch(engine, { file, at: at('add'), expression: 'shared[i] / odd' });
    const page = await readPage(engine, {
      resultId: watch.resultId!,
      buffer: 'watch',
      start: 0,
      count: 16,
    });
    expect([...new Int32Array(page.bytes.buffer)]).toEqual([
      0, 9, 0, 9, 0, 9, 0, 9, 0, 121, 0, 121, 0, 121, 0, 121,
    ]);
    expect(watch.said).toContain('8 of 16 have none');
  });

  test('clwb debug lists the stops', async () => {
    const args = [
      'debug',
      'job.clwb.json',
      '--break',
      `cell.h:${lineOf(HEADER, 'scale')}`,
      '--item',
      '11',
    ];
    const cwd = dirname(file);
    const stop = {
      file: 'cell.h',
      item: [11],
      stack: ['scaled', 'values'],
      calls: [{ file: 'kernel.cl', line: at('add').line }],
    };
    expect(await clwbJson([...args, '--watch', '*calls'], { cwd })).toMatchObject({
      exit: 0,
      stops: [
        { ...stop, variables: { x: 81 }, watches: { '*calls': 1 } },
        { ...stop, variables: { x: 121 } },
      ],
    });
    expect(await clwb(['debug', file, '--break', '0'])).toMatchObject({ status: 2 });
  });
});

describe('jobs of several launches', () => {
  const SOURCE = `
__kernel void grow(__global const int *a, __global int *b, int t) {
  int i = get_global_id(0);
  b[7 - i] = a[i] + t; // grow
}
__kernel void wild(__global int *a, int far, int spins) {
  __local int seen[8];
  int i = get_global_id(0), passes = 0;
  seen[i] = i;
  int next = seen[(i + 1) % 8];
  while (i == 2 && passes != spins)
    passes += 2; // spin
  a[i + far] = next; // far
}`;
  const buffers = {
    a: { type: 'int', shape: [8], init: { expr: 'i' } },
    b: { type: 'int', shape: [8] },
  };
  const grow = {
    repeat: 3,
    as: 't',
    steps: [{ kernel: 'grow', global: [8], args: ['a', 'b', 't + 1'] }, { swap: ['a', 'b'] }],
  };
  const wild = { kernel: 'wild', global: [8], local: [8], args: ['b', 'far', 'spins'] };
  const file = writeJob(SOURCE, { params: { far: 0, spins: 0 }, buffers, steps: [grow, wild] });
  const at = (name: string) => ({
    file: join(dirname(file), 'kernel.cl'),
    line: lineOf(SOURCE, name),
  });

  test('a launch is chosen by its number, by its step and pass, or by the line', async () => {
    const stopsOf = async (more: Partial<DebugRequest>) =>
      (
        await debugJob(engine, {
          file,
          item: [1],
          breakpoints: [at('grow')],
          list: ['a[i]'],
          ...more,
        })
      ).stops;
    const second = [{ variables: { t: 2, a: 'a' }, watches: { 'a[i]': 7 } }];
    expect(await stopsOf({ launch: 2 })).toMatchObject(second);
    expect(await stopsOf({ launch: { step: 1, pass: 2 } })).toMatchObject(second);
    const { report, row } = await open({ file, breakpoints: [at('far')] });
    expect(report).toMatchObject({
      steps: ['grow', 'wild'],
      recording: { launch: 4, step: 2, pass: 1 },
    });
    expect((await row('seen[1]')).doubt).toContain('Work-item 1 writes this');
  });

  test('in a large launch the other groups run only if they can affect this one', async () => {
    const wide = { type: 'int', shape: [2 ** 17], init: { expr: 'i' } };
    const gapsWith = async (args: unknown[]) => {
      const steps = [{ kernel: 'grow', global: [2 ** 17], local: [8], args }];
      const large = writeJob(SOURCE, {
        buffers: { a: wide, b: wide },
        steps: [...steps, wild],
        params: { far: 0, spins: 0 },
      });
      const { stops, leftOut, problems } = await debugJob(engine, {
        file: large,
        item: [3],
        breakpoints: [{ line: at('grow').line }],
        list: ['a[i]'],
      });
      expect(stops).toMatchObject([{ watches: { 'a[i]': 3 } }]);
      // The other groups write before the start of b.
      return [leftOut.length, problems.length];
    };
    expect(await gapsWith(['a', 'b', 0])).toEqual([1, 0]);
    expect(await gapsWith(['a', 'a', 0])).toEqual([0, 1]);
  });

  test('an element leads to its last store, through swaps', async () => {
    const { report, go } = await open({ file, wrote: { buffer: 'a', index: 2 } });
    expect(report.recording).toMatchObject({ launch: 3, item: [5] });
    expect((await go()).line).toBe(at('grow').line);
  });

  test('a kernel that would crash is recorded up to its bad access', async () => {
    const { report, go } = await open({ file, set: { far: '100000000' }, launch: 4, item: [3] });
    expect(report.problems).toMatchObject([{ kind: 'out-of-bounds' }]);
    expect(await go()).toMatchObject({
      line: at('far').line,
      fault: 'This line writes a[100000003], but a has 8 elements.',
    });
  });

  test('a kernel that would hang is recorded up to the limit, and says so', async () => {
    const request = {
      file,
      set: { spins: '1' },
      timeout: 4,
      events: 100,
      breakpoints: [at('spin')],
      list: [],
    };
    const report = await debugJob(engine, { ...request, item: [2] });
    expect(report.problems).toMatchObject([{ kind: 'timeout' }]);
    expect(report.leftOut).toEqual([expect.stringContaining('cut at the limit')]);
    expect(report.stops!.slice(0, 3).map(({ variables }) => variables.passes)).toEqual([0, 2, 4]);
  });
});
