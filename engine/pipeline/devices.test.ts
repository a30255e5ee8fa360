import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { Engine } from '..';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** PoCL, and beside it a broken driver for each fault. */
function installBroken(...faults) {
  const env = driverEnvironment('pocl');
  for (const fault of faults) {
    const library = join(env.OCL_ICD_VENDORS, `lib${fault}.so`);
    const source = resolve('engine/pipeline/fixtures/broken-icd.c');
    if (fault !== 'ABSENT')
      execFileSync('cc', ['-shared', '-fPIC', `-DFAULT=${fault}`, '-o', library, source]);
    writeFileSync(join(env.OCL_ICD_VENDORS, `${fault}.icd`), `${library}\n`);
  }
  return env;
}

it('names a driver that crashes or is missing, and lists the rest', async () => {
  const env = installBroken('ABSENT', 'CRASH', 'EMPTY');
  expect(await clwbJson(['devices'], { env })).toMatchObject({
    exit: 0,
    devices: [{ platform: 'Portable Computing Language' }],
    platforms: [{ name: 'Empty', deviceCount: 0 }, { deviceCount: 1 }],
    problems: [
      { severity: 'warning', message: expect.stringMatching(/libABSENT\.so is registered/) },
      { severity: 'warning', message: expect.stringMatching(/SIGSEGV.*libCRASH\.so/) },
    ],
  });
});

it('names a driver that hangs, and lists the rest', async () => {
  for (const [name, value] of Object.entries(installBroken('HANG'))) vi.stubEnv(name, value);
  const engine = new Engine({ workerScript: resolve('dist/worker.cjs') });
  onTestFinished(() => engine.dispose());
  // The clock stands still until the sound driver has answered, however long that takes.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const sound = (await engine.local.drivers()).find((driver) => !driver.includes('HANG'));
  const call = vi.spyOn(engine.worker({ driver: sound }, 'run'), 'call');
  const listing = engine.devices();
  while (!call.mock.results.length) await new Promise(setImmediate);
  await call.mock.results[0].value;
  vi.advanceTimersByTime(15_000);

  const { devices, problems } = await listing;
  expect(devices).toMatchObject([{ platform: 'Portable Computing Language' }]);
  expect(problems).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/Timed out after 15 s.*libHANG\.so/) },
  ]);
});

it('prints every property on request', async () => {
  const env = driverEnvironment('oclgrind');
  const { stdout } = await clwb(['devices', '--properties'], { env });
  expect(stdout).toMatch(/CL_DEVICE_GLOBAL_MEM_SIZE +128 MiB/);
  const { devices } = await clwbJson(['devices', '--properties'], { env });
  expect(devices[0].properties).toMatchObject({
    CL_DEVICE_GLOBAL_MEM_SIZE: 2 ** 27,
    CL_PLATFORM_NAME: 'Oclgrind',
  });
});
