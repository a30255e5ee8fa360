import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inspectJob, runJob } from '.';
import { applyJobEdits } from '../shared/job/edit';
import { ALL_DRIVERS, DRIVERS } from '../testing/drivers';
import { useEngine } from '../testing/engine';
import { makeFolder, writeFiles } from '../testing/folders';
import { fixed } from '../testing/lints';

const { engine, values } = useEngine(...ALL_DRIVERS);
const folder = makeFolder({ 'inc dir/gain.h': '#define GAIN 3\n' });
cpSync('engine/fixtures/mistakes', folder, { recursive: true });
const file = join(folder, 'job.clwb.json');

const ints = (length, init?) => ({ type: 'int', shape: [length], init });
const text = (pattern) => expect.stringMatching(pattern);
const launch = (kernel, global, local, args) => ({
  kernel,
  global: [global],
  local: local === undefined ? undefined : [local],
  args,
});

function write(source, buffers, step, more = {}) {
  const job = {
    version: 1,
    sources: [`${source}.cl`],
    buffers,
    steps: step ? [step] : [],
    ...more,
  };
  writeFiles(folder, { 'job.clwb.json': job });
}

/** The text of the job's line that a problem points at. */
const lineOf = ({ line }) => readFileSync(file, 'utf8').split('\n')[line - 1].trim();

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const again = () => runJob(engine, { file, device: DRIVERS[driver] });
  const run = (...job: Parameters<typeof write>) => (write(...job), again());

  function runFixed({ job }) {
    writeFiles(folder, { 'job.clwb.json': applyJobEdits(readFileSync(file, 'utf8'), job) });
    return again();
  }

  async function refusal(...job: Parameters<typeof write>) {
    const { problems, trace, device } = await run(...job);
    expect(problems).toMatchObject([{ kind: 'launch', severity: 'error', file }]);
    expect(trace.command).toHaveLength(0);
    return { ...problems[0], device };
  }

  describe('01 work-group size', () => {
    const ramp = (kernel, global, local?) =>
      [
        '01-work-group-size',
        { dst: ints(global) },
        launch(kernel, global, local, ['dst']),
      ] as const;

    test.each([
      ['ramp', 1000, 64, /^Local size 64 does not divide global size 1000\.$/],
      ['ramp', 8192, 8192, /^Local size 8192 is over the limit of (1024|4096) /],
      ['ramp', 1000, 0, /^Local size is 0/],
      ['ramp_fixed', 128, 64, /requires local size 32 .* given 64/],
    ])('%s at %i/%i is -54, and its fix works', async (kernel, global, local, message) => {
      const problem = await refusal(...ramp(kernel, global, local));
      expect(problem).toMatchObject({ code: -54, message: text(message) });
      expect(lineOf(problem)).toMatch(new RegExp(`local|^${local}$`));
      expect((await runFixed(problem.fixes[0])).problems).toEqual([]);
    });

    test('with no local size, ramp_fixed gets 32', async () => {
      expect(new Set(await values(await run(...ramp('ramp_fixed', 128)), 'dst'))).toEqual(
        new Set([32]),
      );
    });
  });

  test('a kernel with a fixed tile is offered the rounded global size first, and its neighbour is not', async () => {
    writeFiles(folder, {
      'tile.cl': `#define TILE 16
int place() { return get_group_id(0) * TILE + get_local_id(0); }
kernel void tiled(global int *dst) { if (place() < 40) dst[place()] = 1; }
kernel void plain(global int *dst) { dst[get_global_id(0)] = 1; }`,
    });
    const offered = (kernel) => refusal('tile', { dst: ints(40) }, launch(kernel, 40, 16, ['dst']));
    expect((await offered('plain')).fixes[0].title).toBe('Use local size 10');
    const { fixes } = await offered('tiled');
    expect(fixes[1].title).toMatch(/^Use local size 10 \(may give wrong results/);
    expect(await values(await runFixed(fixes[0]), 'dst')).toEqual(Array(40).fill(1));
  });

  describe('02 out of bounds', () => {
    const stamp = (pitch) =>
      run(
        '02-out-of-bounds',
        { dst: ints(1000) },
        launch('stamp', 1024, undefined, ['dst', pitch]),
      );

    test('a near write is named, with its distance', async () => {
      const report = await stamp(1);
      expect(report.problems).toMatchObject([
        {
          kind: 'out-of-bounds',
          severity: 'error',
          message: text(/^Kernel stamp wrote 24 elements past the end of dst/),
          overrun: { buffer: 'dst', kernel: 'stamp', first: 1000, last: 1023, distance: 24 },
        },
      ]);
      expect(new Set(await values(report, 'dst'))).toEqual(new Set([7]));
    });

    test('a far write fails the run, and the next run works', async () => {
      const { problems, trace } = await stamp(2 ** 20);
      expect(problems).toMatchObject([
        driver === 'oclgrind'
          ? { kind: 'out-of-bounds', line: 4 }
          : { kind: 'crash', message: text(/while running kernel stamp/), path: ['steps', 0] },
      ]);
      expect(trace.commands[0].label).toBe('dst');
      expect((await values(await stamp(0), 'dst'))[0]).toBe(7);
    });
  });

  test.each([
    ['offset_by', { dst: 'dst' }, /no value for "amount"/],
    ['offset_by', ['dst', 1, 2], /given 3 arguments. It takes dst, amount/],
    ['offset_by', { dst: 'dst', amuont: 1 }, /Did you mean "amount"/],
    ['offset_by', { dst: 'dts', amount: 1 }, /"dst".*Did you mean "dst"/],
    ['ofset_by', ['dst', 1], /Did you mean "offset_by"/],
  ])('03 %s with %j is named, and its fix works', async (kernel, args, message) => {
    const problem = await refusal('03-arg-unset', { dst: ints(2) }, launch(kernel, 2, 1, args));
    expect(problem.message).toMatch(message);
    expect(await values(await runFixed(problem.fixes[0]), 'dst')).toEqual([1, 1]);
  });

  test('04 points are padded to float3', async () => {
    const points = { type: 'float3', shape: [4], init: { values: [...Array(12).keys()] } };
    const buffers = { points, xs: { type: 'float', shape: [4] } };
    const report = await run('04-float3-stride', buffers, launch('take_x', 4, 1, ['points', 'xs']));
    expect(report.problems).toEqual([]);
    expect(await values(report, 'xs')).toEqual([0, 3, 6, 9]);
  });

  test('05 a struct is laid out as the device has it', async () => {
    const fill = { tag: 1, where: [2, 3, 4], weight: 9 };
    const buffers = {
      probes: { type: 'Probe', shape: [3], init: { fill } },
      dst: { type: 'float', shape: [3] },
    };
    const report = await run(
      '05-struct-padding',
      buffers,
      launch('weights', 3, 1, ['probes', 'dst']),
    );
    expect(await values(report, 'dst')).toEqual([9, 9, 9]);
    expect(report.buffers[0].type).toMatchObject({
      size: 48,
      fields: [0, 16, 32].map((offset) => ({ offset })),
    });
  });

  test('06 size_t and bool parameters each get the type to use', async () => {
    expect((await run('06-size_t-bool-arg', {}, undefined)).problems).toMatchObject([
      { kind: 'build', line: 1, message: text(/size_t.*Use ulong/) },
      { kind: 'build', line: 1, message: text(/bool.*Use int/) },
    ]);
  });

  test('07 too much __local memory is refused with both sizes, and all that there is is not', async () => {
    const step = launch('mirror', 8, 8, { data: 'data', tile: { local: 2 ** 20 } });
    const problem = await refusal('07-local-arg-size', { data: ints(8, { expr: 'i' }) }, step);
    const limit = problem.device.localMemory.toLocaleString('en-US');
    expect(problem.message).toMatch(new RegExp(`needs 4,194,304 bytes .* has ${limit} bytes`));
    expect(problem).toMatchObject({ code: -5, path: ['steps', 0, 'args', 'tile'] });
    expect(await values(await runFixed(problem.fixes[0]), 'data')).toEqual([
      7, 6, 5, 4, 3, 2, 1, 0,
    ]);
  });

  test('10 a precision that the device lacks is named, with the devices that have it', async () => {
    const third = (real) =>
      run('10-fp64-fp16', { dst: { type: real, shape: [1] } }, launch('third', 1, 1, ['dst']), {
        options: `-DREAL=${real}`,
      });
    const [double, half] = [await third('double'), await third('half')];
    if (driver !== 'rusticl') expect(await values(double, 'dst')).toEqual([1 / 3]);
    else {
      const hints = expect.arrayContaining([text(/Portable.*Oclgrind|Oclgrind.*Portable/)]);
      expect(double.problems[0]).toMatchObject({ message: text(/lacks .*double/), hints });
    }
    expect(half.problems[0]).toMatchObject({
      kind: 'build',
      line: 3,
      message: text(/lacks .*half/),
    });
  });

  const first = async (source, kernel, more?) =>
    (
      await values(await run(source, { dst: ints(1) }, launch(kernel, 1, 1, ['dst']), more), 'dst')
    )[0];

  test('12 an include folder may have a space', async () => {
    expect(await first('12-include-spaces', 'gain', { options: '-I "inc dir"' })).toBe(3);
  });

  test('13 a byte-order mark and CRLF build, also in a second source', async () => {
    expect(await first('13-bom-crlf', 'twice')).toBe(42);
    expect(await first('', 'twice', { sources: ['03-arg-unset.cl', '13-bom-crlf.cl'] })).toBe(42);
  });

  test('13b each pasted character is named at its column, with its replacement', async () => {
    const { problems } = await run('13b-pasted-unicode', {}, undefined);
    expect(problems).toMatchObject([
      {
        line: 3,
        column: 6,
        message: text(/U\+00A0/),
        fixes: [{ text: [{ text: ' ' }] }, ...problems[0].fixes.slice(1)],
      },
      {
        line: 4,
        column: 14,
        message: text(/U\+2212/),
        fixes: [{ text: [{ text: '-' }] }, ...problems[1].fixes.slice(1)],
      },
    ]);
  });

  test.each([
    ['say', /^item 0\n$/],
    ['no_newline', /^unterminated$/],
    ['vec', /^1\.0+,2\.0+,3\.0+,4\.0+\n$/],
  ])('14 the printf of %s arrives', async (kernel, printed) => {
    expect((await run('14-printf', {}, launch(kernel, 1, 1, []))).printf).toMatch(printed);
  });

  test('16 a changed header is seen', async () => {
    for (const revision of [1, 2]) {
      writeFiles(folder, { 'revision.h': `#define REVISION ${revision}\n` });
      expect(await first('16-stale-include', 'revision')).toBe(revision);
    }
  });

  test('17 a number is converted, and a buffer and a number are not mixed up', async () => {
    const echo = (dst, factor) =>
      [
        '17-scalar-type',
        { dst: { type: 'float', shape: [1] } },
        launch('echo', 1, 1, { dst, factor }),
      ] as const;
    expect(await values(await run(...echo('dst', 2)), 'dst')).toEqual([2]);
    expect((await refusal(...echo('dst', 'dst'))).message).toMatch(/^Argument "factor"/);
    expect((await refusal(...echo(5, 2))).message).toMatch(/^Argument "dst"/);
  });

  // Only PoCL keeps a work-group's private arrays on a stack. The others just take long over it.
  test('18 large private arrays run, if need be in the smaller work-group that is offered', async () => {
    const size = driver === 'pocl' ? 1024 : 4;
    let report = await run(
      '18-private-array',
      { dst: ints(size) },
      launch('hoard', size, size, ['dst', 5]),
    );
    if (driver === 'pocl') {
      expect(report.problems).toMatchObject([
        {
          kind: 'crash',
          message: text(/kernel hoard/),
          fixes: [{ title: text(/^Use local size 64 \(may give wrong/) }],
        },
      ]);
      report = await runFixed(report.problems[0].fixes[0]);
    }
    expect((await values(report, 'dst')).slice(0, 4)).toEqual([5, 6, 7, 8]);
  });

  describe('lints', () => {
    const inspect = async (name, texts?) =>
      inspectJob(engine, { file: join(folder, name), device: DRIVERS[driver], texts });
    const said = ({ problems }) => problems.map((p) => `${p.line} ${p.severity} ${p.rule}`);

    test.each([
      ['19-plain-inline.cl', ['2 warning plain-inline'], 'static inline float'],
      ['20-reserved-word.cl', ['2 error reserved-word', '3 error reserved-word'], 'kernel_[half_]'],
      ['21-address-space.cl', ['2 error address-space'], '(__global const float *p)'],
      ['22-float-atomic.cl', ['3 error float-atomic'], 'atomic_cmpxchg'],
      ['28-comma-vector.cl', ['3 warning comma-vector'], '(float4)(0.3f'],
    ])('%s is named, and its fix builds', async (name, expected, cured) => {
      const report = await inspect(name);
      expect(said(report)).toEqual(expected);
      expect(JSON.stringify(report.problems)).not.toContain('_cl_');
      const path = join(folder, name);
      const edits = report.problems.flatMap(({ fixes }) => fixes[0].text);
      const after = fixed(readFileSync(path, 'utf8'), { text: edits });
      expect(after).toContain(cured);
      // Building on PoCL is slow, and its compiler is the same Clang.
      if (driver !== 'pocl') expect(said(await inspect(name, { [path]: after }))).toEqual([]);
    });

    test.each([
      ['23-sampler.clwb.json', '12 warning sampler', /integer coordinates/],
      ['24-unset-variable.clwb.json', '5 warning unset-variable', /'best'/],
      ['25-fast-math-nan-test.clwb.json', '4 warning fast-math-nan', /-cl-fast-relaxed-math/],
    ])('%s is named', async (name, expected, message) => {
      const report = await inspect(name);
      expect([said(report), report.problems[0].message]).toEqual([[expected], text(message)]);
    });

    test("22 a run names the cause too, and the fix's loop adds up", async () => {
      const buffers = {
        src: { type: 'float', shape: [64], init: { expr: 'i' } },
        sum: { type: 'float', shape: [1], init: { fill: 0 } },
      };
      const step = launch('total', 64, 8, ['src', 'sum']);
      const [{ fixes }] = (await run('22-float-atomic', buffers, step)).problems;
      const source = readFileSync(join(folder, '22-float-atomic.cl'), 'utf8');
      writeFiles(folder, { 'summed.cl': fixed(source, fixes[0]) });
      expect(await values(await run('summed', buffers, step), 'sum')).toEqual([2016]);
    });
  });
});
