import { expect, test } from 'vitest';
import { openclProblem } from '../../../shared/opencl/explain';
import { problemsOf } from '../../../shared/problem';
import { DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { runJob } from '../..';
import { withPhaseHints } from '../../pipeline';
import { crashProblem } from '../../supervisor/failures';
import { explainFault, poisonsDriver } from '../../worker/poison';

const { engine, run, values } = useEngine('pocl', 'oclgrind');
const device = DRIVERS.pocl;

const SOURCE = `
__kernel void good(__global int *x) { x[0]++; }
__kernel void wild(__global int *x, int far) { x[(long)far << 44] += 1; }
__kernel void spin(__global volatile int *x) { while (x[0] >= 0) x[0] = 1; }
`;
const buffers = { x: { type: 'int', shape: [1] } };
const launch = (kernel, ...args) => ({ kernel, global: [1], args: ['x', ...args] });
const labelsOf = ({ command, commands }) => Array.from(command, (i: number) => commands[i].label);

test('a crash names its step and keeps what came before, and the next run works', async () => {
  const steps = [launch('good'), launch('wild', 1), launch('good')];
  const { problems, trace } = await run(SOURCE, { buffers, steps }, { device });
  expect(problems).toMatchObject([
    {
      kind: 'crash',
      message: expect.stringContaining('running kernel wild (steps[1])'),
      path: ['steps', 1],
      line: expect.any(Number),
    },
  ]);
  expect(labelsOf(trace)).toEqual(['x', 'good']);
  expect(
    await values(await run(SOURCE, { buffers, steps: [launch('good')] }, { device }), 'x'),
  ).toEqual([1]);
});

test('a crash in a late pass of a loop names its step', async () => {
  const steps = [{ repeat: 50, as: 't', steps: [launch('wild', 't == 20'), launch('good')] }];
  const { problems, trace } = await run(SOURCE, { buffers, steps }, { device });
  expect(problems).toMatchObject([{ kind: 'crash', path: ['steps', 0, 'steps', 0] }]);
  expect(labelsOf(trace).filter((label) => label === 'good')).toHaveLength(20);
});

test('a hang names its step and keeps what came before', async () => {
  const steps = [
    launch('good'),
    { repeat: 3, steps: [launch('good')] },
    launch('spin'),
    launch('good'),
  ];
  // A busy machine may need longer to get as far as the endless kernel.
  for (let timeout = 0.5; ; timeout *= 2) {
    const { problems, trace } = await run(
      SOURCE,
      { buffers, steps },
      { device: DRIVERS.pocl, timeout },
    );
    if (labelsOf(trace).length < 5 && timeout < 30) continue;
    expect(labelsOf(trace)).toEqual(['x', 'good', 'good', 'good', 'good']);
    return expect(problems).toMatchObject([
      { kind: 'timeout', message: expect.stringMatching(/running kernel spin \(steps\[2\]\)\.$/) },
    ]);
  }
});

test('Stop during the search for the step still reports the crash', async () => {
  const controller = new AbortController();
  const file = writeJob(SOURCE, { buffers, steps: [launch('good'), launch('wild', 1)] });
  const onProgress = ({ phase }) => phase === 'retracing' && controller.abort();
  const { problems } = await runJob(
    engine,
    { file, device },
    { signal: controller.signal, onProgress },
  );
  expect(controller.signal.aborted).toBe(true);
  expect(problems).toMatchObject([{ kind: 'crash', message: expect.stringContaining('wild') }]);
});

test('a launch that turns invalid in a late pass is refused there', async () => {
  const steps = [
    { repeat: 4, as: 't', steps: [{ ...launch('good'), global: [4], local: ['t + 1'] }] },
  ];
  const { problems, trace } = await run(SOURCE, { buffers, steps }, { device });
  expect(problems).toMatchObject([
    { kind: 'launch', message: 'Local size 3 does not divide global size 4.' },
  ]);
  expect(labelsOf(trace)).toEqual(['x', 'good', 'good']);
});

test("an error from the driver comes with the context callback's text", async () => {
  // Oclgrind enforces the limit on __constant memory, which the rules leave to the driver.
  const source = '__kernel void look(__constant int *table, __global int *x) { x[0] = table[0]; }';
  const job = {
    buffers: { ...buffers, table: { type: 'int', shape: [2 ** 15] } },
    steps: [{ kernel: 'look', global: [1], args: ['table', 'x'] }],
  };
  const { problems } = await run(source, job, { device: DRIVERS.oclgrind });
  expect(problems).toMatchObject([
    {
      kind: 'launch',
      code: -5,
      message: expect.stringMatching(/"table" is __constant and has 131,072 bytes/),
      hints: [
        expect.stringMatching(/^The driver said: .*constant memory.*\d+\)?$/),
        expect.any(String),
      ],
    },
  ]);
});

const GPU = { types: ['gpu'], simulator: false } as const;
const advised = (problem) => withPhaseHints([problem], 'running')[0];
const blamesIndex = (problem) => /index outside/.test(`${advised(problem).hints}`);

test("a GPU's answers after a fault are read as one, and other errors are not", () => {
  const kindOf = (code, call) => explainFault(openclProblem(code, call), GPU, 0).kind;
  expect([kindOf(-36, 'clFinish'), kindOf(-5, 'clEnqueueReadBuffer')]).toEqual(['crash', 'crash']);
  expect([kindOf(-4, 'clFinish'), kindOf(-5, 'clCreateBuffer')]).toEqual(['opencl', 'opencl']);
});

test.each([
  ...[-5, -14, -36].flatMap((code) => [
    { code, on: 'gpu', ms: 2100, watchdog: true },
    { code, on: 'gpu', ms: 30, watchdog: false },
  ]),
  { code: -9999, on: 'gpu', ms: 9000, watchdog: false },
  { code: -14, on: 'cpu', ms: 9000, watchdog: false },
])('$code from a $on after $ms ms: watchdog $watchdog', ({ code, on, ms, watchdog }) => {
  const fault = explainFault(openclProblem(code, 'clFinish'), { ...GPU, types: [on] } as never, ms);
  expect([fault.message.includes('watchdog'), blamesIndex(fault)]).toEqual([watchdog, !watchdog]);
  expect(poisonsDriver(fault)).toBe(true);
});

test.each([
  ['SIGSEGV', /does not own.*index outside/],
  [0xc0000005, /does not own.*index outside/],
  [0xc00000fd, /stack overflowed.*private arrays/],
  ['SIGFPE', /division failed.*divisor/],
  ['SIGILL', /trap.*undefined behaviour/],
  ['SIGKILL', /ended from outside.*out of memory/],
  ['SIGTERM', /ended from outside.*scheduler/],
  [1, /^The worker ended \(exit code 1\) while running\. $/],
])('a worker that ends with %s gets the advice that fits', (how, wording) => {
  const exit = typeof how === 'string' ? { signal: how, code: null } : { signal: null, code: how };
  const { message, hints = [] } = advised(crashProblem({ type: 'exit', ...exit }, 'running', ''));
  expect(`${message} ${hints}`).toMatch(wording);
  expect(hints.length).toBeLessThan(2);
});

test('an error of our own is not blamed on an index', () => {
  expect(blamesIndex(problemsOf(new TypeError('x'))[0])).toBe(false);
});

test('a worker that is killed from outside is not run again, and its kernel is not blamed', async () => {
  const steps = [launch('good'), { ...launch('spin'), global: [128], local: [128] }];
  const phases = [];
  const worker = engine.worker(
    (await run(SOURCE, { buffers, steps: [steps[0]] }, { device })).device,
    'run',
  );
  const onProgress = ({ phase, events }) => {
    phases.push(phase);
    // As the system would: the supervisor is not told.
    if (events?.commands.some(({ label }) => label === 'good')) worker['link'].kill();
  };
  const { problems } = await runJob(
    engine,
    { file: writeJob(SOURCE, { buffers, steps }), device },
    { onProgress },
  );
  expect(problems).toMatchObject([
    {
      signal: 'SIGKILL',
      message: expect.stringMatching(/ended from outside.*spin/),
      hints: [expect.stringContaining('out of memory')],
    },
  ]);
  expect([problems[0].fixes, phases.includes('retracing')]).toEqual([undefined, false]);
});
