import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readElement } from '../../../shared/compare/element';
import { driverEnvironment, DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { makeFolder } from '../../../testing/folders';
import { Sshd } from '../../../testing/sshd';
import { checkJob, compareJob, readPage } from '../..';

const { engine } = useEngine('pocl', 'rusticl', 'oclgrind');

/** `odd` is 1 on a device without doubles, which here is rusticl alone. */
const SOURCE = `#ifdef cl_khr_fp64
#define ODD 0
#else
#define ODD 1
#endif
kernel void k(global const float *src, global float *near, global int *far, global float *same) {
  int i = get_global_id(0);
  near[i] = as_float(as_int(src[i]) + (i % 50000 == 700) * ODD * 3);
  far[i] = i + (i == 999) * ODD * 5;
  same[i] = i ? src[i] : NAN;
}`;
const job = (rows, more = {}) => {
  const shape = [rows, 100];
  const [src, float] = [{ init: { random: [1, 2] } }, { type: 'float', shape }];
  return {
    buffers: { src: { ...float, ...src }, near: float, far: { type: 'int', shape }, same: float },
    steps: [{ kernel: 'k', global: [rows * 100], args: ['src', 'near', 'far', 'same'] }],
    ...more,
  };
};
const TWO = `${DRIVERS.pocl} or ${DRIVERS.rusticl}`;
const compare = (source, job, request = {}, context = {}) =>
  compareJob(engine, { file: writeJob(source, job), ...request }, context);
const roles = ({ outcomes }) => outcomes.map(({ device, role }) => `${device.platform} ${role}`);

test('says where each output differs, and by how many ULP', async () => {
  const report = await compare(SOURCE, job(1500), { device: TWO });
  const [reference, other] = report.outcomes;
  expect(reference).toMatchObject({ role: 'reference', kernels: [{ label: 'k', count: 1 }] });
  expect(reference.kernelNs).toBeGreaterThan(0);
  expect(other).toMatchObject({ role: 'compared', clock: 'host' });
  const [near, far, same] = other.buffers;
  expect(near).toMatchObject({
    verdict: 'close',
    difference: { count: 3, position: [7, 0], worst: { ulp: 3 } },
  });
  expect(near.stretches.map(({ difference }) => difference.index)).toEqual([700, 50700, 100700]);
  expect(far).toMatchObject({ verdict: 'different', beyond: { actual: 1004, expected: 999 } });
  expect(same).toMatchObject({ verdict: 'identical', stretches: [] });
  expect(report.status).toBe('failed');
  expect(report.problems).toMatchObject([
    { message: expect.stringMatching(/^same .*NaN|NaN.* same/) },
    { severity: 'warning' },
    { severity: 'error' },
  ]);
  expect(report.problems[2].message).toMatch(/^On llvmpipe.*far\[9, 99\]: 1004 against 999/);
});

test("a given tolerance stands before the job's own", async () => {
  const expecting = job(10, { expect: { near: { expr: 'src[i]', ulp: 2 } } });
  const verdicts = async (tolerance) => {
    const { outcomes } = await compare(SOURCE, expecting, { device: TWO, tolerance });
    return outcomes[1].buffers.map(({ verdict }) => verdict);
  };
  expect(await verdicts(undefined)).toEqual(['different', 'different', 'identical']);
  expect(await verdicts({ ulp: 5 })).toEqual(['close', 'close', 'identical']);
});

const single = { buffers: { dst: { type: 'int', shape: [1] } } };
const launch = { steps: [{ kernel: 'k', global: [1], args: ['dst'] }] };

test('a bare source is sized for the simulator, if that is among the devices', async () => {
  const source = `kernel void k(global int *dst) {
    if (!get_global_id(0)) printf("%d", (int)get_global_size(0));
    int sum = 0;
    for (int j = 0; j < 500; j++) sum += j;
    dst[get_global_id(0)] = sum;
  }`;
  const file = join(makeFolder({ 'k.cl': source }), 'k.cl');
  const report = await compareJob(engine, { file, device: `${DRIVERS.pocl} or simulator` });
  expect(report.problems).toEqual([]);
  expect(Number(report.printf)).toBeGreaterThan(0);
  expect(Number(report.printf)).toBeLessThan(1000);
});

test('a device that fails to build does not stop the others', async () => {
  const source = 'kernel void k(global int *dst) { double two = 2; dst[0] = two; }';
  const report = await compare(source, { ...single, ...launch });
  expect(roles(report)).toEqual([
    'Portable Computing Language reference',
    'rusticl failed',
    'Oclgrind compared',
  ]);
  expect(report.outcomes[2].buffers).toMatchObject([{ verdict: 'identical' }]);
  expect(report.problems[0]).toMatchObject({ kind: 'build', line: 1 });
  expect(report.problems[0].message).toMatch(/^llvmpipe.* lacks double/);
  expect(report.problems[0].hints[0]).toContain('Portable Computing Language');
});

test('when the first device crashes, the next is the reference', async () => {
  const source = `kernel void k(global int *dst) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  dst[1L << 44] = 1;
#endif
  dst[0] = 1;
}`;
  const report = await compare(source, { ...single, ...launch });
  expect(report.outcomes.map(({ role }) => role)).toEqual(['failed', 'reference', 'compared']);
  expect(report.problems).toMatchObject([{ kind: 'crash' }]);
});

test('devices run in the order given, and Stop keeps those that are done', async () => {
  const { devices } = await engine.devices();
  const keyOf = (platform) => devices.find((device) => device.platform === platform).key;
  const controller = new AbortController();
  const onProgress = ({ done }) => done.length && controller.abort();
  const request = { deviceKeys: [keyOf('Oclgrind'), keyOf('rusticl')] };
  const report = await compare(SOURCE, job(10), request, { signal: controller.signal, onProgress });
  expect(report.stopped).toBe(true);
  expect(roles(report)).toEqual(['Oclgrind reference']);
});

test('one device is nothing to compare', async () => {
  const { status, problems } = await compare(SOURCE, job(10), { device: DRIVERS.oclgrind });
  expect(status).toBe('ok');
  expect(problems[0].message).toContain('nothing to compare it with');
});

test('devices may be on different hosts, and a host that has gone costs only its own', async () => {
  const sshd = await Sshd.start(driverEnvironment('rusticl'));
  onTestFinished(() => sshd.close());
  Object.assign(process.env, sshd.env);
  engine.hosts.add('gpu1');
  const [there] = (await engine.hosts.devices('gpu1')).devices;
  const here = (await engine.devices()).devices.find(({ simulator }) => simulator);
  const request = { deviceKeys: [there.key, here.key] };

  const { problems, held, outcomes } = await compare(SOURCE, job(10), {
    ...request,
    hold: 'differences',
  });
  expect(problems.at(-1).message).toMatch(/far differs from llvmpipe.* on gpu1 .*999 against 1004/);
  const element = await readElement({ held, outcomes }, { buffer: 'far', index: 999 }, (page) =>
    readPage(engine, page),
  );
  expect(element.values.map(({ value }) => value)).toEqual(['1004', '999']);
  expect(element.inputs).toMatchObject([{ buffer: 'src', position: [9, 99] }]);

  // Check only borrows the limits of a device there.
  const checked = await checkJob(engine, { file: writeJob(SOURCE, job(1)), deviceKey: there.key });
  expect(checked).toMatchObject({ status: 'ok', limitsOf: there.name });
  expect(checked.device.host).toBeUndefined();

  engine.hosts.remove('gpu1');
  const report = await compare(SOURCE, job(10), request);
  expect(roles(report)).toEqual(['Oclgrind reference']);
  expect(report).toMatchObject({
    status: 'failed',
    absent: [{ message: 'gpu1 is not connected.' }],
  });
});
