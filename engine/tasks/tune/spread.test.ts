import { afterAll, expect, test } from 'vitest';
import { driverEnvironment } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { Sshd } from '../../../testing/sshd';
import { planTuning, tuneJob } from '../..';

const { engine } = useEngine('oclgrind');
const sshd = await Sshd.start(driverEnvironment('oclgrind'));
afterAll(() => sshd.close());
Object.assign(process.env, sshd.env);

async function connect(name) {
  engine.hosts.add(name);
  return (await engine.hosts.devices(name, { rescan: true })).devices[0].key;
}
const deviceKey = await connect('gpu1');

const VALUES = Array.from({ length: 12 }, (_, i) => i);
const job = () =>
  writeJob('kernel void k(global int *out, int mode) { out[get_global_id(0)] = 7; }', {
    params: { MODE: 0 },
    buffers: { out: { type: 'int', shape: [4] } },
    steps: [{ kernel: 'k', global: [4], args: ['out', 'MODE'] }],
    expect: { out: { fill: 7 } },
    tune: { params: { MODE: VALUES } },
  });
const tune = (file, request, onProgress?) =>
  tuneJob(engine, { file, strategy: 'exhaustive', workers: 1, ...request }, { onProgress });

function expectEachOnce({ results }) {
  expect(results.map(({ params, outcome }) => [params.MODE, outcome])).toEqual(
    VALUES.map((value) => [value, 'ok']),
  );
}

/** Cuts the link at the first progress that `due` accepts. */
function cutting(due) {
  let done = false;
  return (progress) => {
    if (done || !due(progress)) return;
    done = true;
    sshd.cut();
  };
}

test('equal devices share a search, one measures the finalists, and any of them resumes it', async () => {
  const file = job();
  const report = await tune(file, { allHosts: true });
  expectEachOnce(report);
  const [here, there] = report.devices;
  expect([here.host, there.host]).toEqual([undefined, 'gpu1']);
  expect(Math.min(here.trials, there.trials)).toBeGreaterThan(0);
  expect(here.trials + there.trials).toBe(VALUES.length);
  expect([here.finalists, there.finalists]).toEqual([true, false]);
  expect(report.others).toBeUndefined();

  await connect('gpu2');
  const spread = await tune(file, { deviceKey, allHosts: true, trials: 3 });
  const other = { file, deviceKey: await connect('gpu2') };
  expect(await planTuning(engine, { ...other, allHosts: true })).toMatchObject({
    resumed: 3,
    savedIn: spread.savedIn,
  });
  expect(await planTuning(engine, other)).toMatchObject({ resumed: 0 });
  engine.hosts.remove('gpu2');
});

test('the trials of a lost host are done again elsewhere, and it is not logged in to again', async () => {
  const { logins } = sshd;
  const report = await tune(
    job(),
    { allHosts: true },
    cutting(({ done }) => done > 0),
  );
  expectEachOnce(report);
  expect(report.status).toBe('ok');
  expect(report.problems).toMatchObject([
    {
      severity: 'warning',
      message: 'The connection to gpu1 was lost. The search went on without it.',
    },
  ]);
  expect(sshd.logins).toBe(logins);
});

test('the finalists move together if their device is lost', async () => {
  const other = await Sshd.start(driverEnvironment('oclgrind'));
  await connect('gpu1');
  Object.assign(process.env, other.env);
  await connect('gpu2');
  Object.assign(process.env, sshd.env);
  const onProgress = cutting(({ phase }) => phase === 'finalists');
  const report = await tune(job(), { deviceKey, allHosts: true }, onProgress);
  engine.hosts.remove('gpu2');
  other.close();
  expectEachOnce(report);
  expect(report.finalists.length).toBeGreaterThan(0);
  expect(report.devices).toMatchObject([
    { host: 'gpu1', finalists: false, problem: { kind: 'device' } },
    { host: 'gpu2', finalists: true },
  ]);
});

test('a search that loses its last host fails, and keeps only the trials that ended', async () => {
  const report = await tune(
    job(),
    { deviceKey },
    cutting(({ done }) => done === 2),
  );
  expect(report.problems).toMatchObject([
    { severity: 'error', message: 'The connection to gpu1 was lost.' },
  ]);
  expect(report.results.map(({ outcome }) => outcome)).toEqual(['ok', 'ok']);
});
