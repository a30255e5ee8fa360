import { expect, test } from 'vitest';
import { openclProblem } from '../../../shared/opencl/explain';
import { DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { runJob } from '../..';
import { explainFault } from '../../worker/poison';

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

test("a GPU's answers after a fault are read as one, and other errors are not", () => {
  const kindOf = (code, call) => explainFault(openclProblem(code, call)).kind;
  expect([kindOf(-36, 'clFinish'), kindOf(-5, 'clEnqueueReadBuffer')]).toEqual(['crash', 'crash']);
  expect([kindOf(-4, 'clFinish'), kindOf(-5, 'clCreateBuffer')]).toEqual(['opencl', 'opencl']);
});
