import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { Engine } from '..';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** Registers a driver that needs another library, which `spoil` then takes away or replaces. */
function installUnloadable(folder, name, spoil) {
  const [driver, needed] = [join(folder, `lib${name}.so`), join(folder, `lib${name}-needs.so`)];
  const compile = (text, ...args) =>
    execFileSync('cc', ['-shared', '-fPIC', '-xc', '-', '-xnone', ...args], { input: text });
  const buildNeeded = (version) => {
    writeFileSync(join(folder, 'versions'), `${version} { global: *; };`);
    compile('void f(void) {}', '-o', needed, `-Wl,--version-script=${join(folder, 'versions')}`);
  };
  buildNeeded('GLIBCXX_3.4.99');
  compile('void f(void); void g(void) { f(); }', needed, '-o', driver);
  spoil(needed, buildNeeded);
  writeFileSync(join(folder, `${name}.icd`), driver);
}

it('names a driver that crashes or does not load, with the reason, and lists the rest', async () => {
  const env = driverEnvironment('pocl', 'CRASH', 'EMPTY');
  const folder = env.OCL_ICD_VENDORS;
  writeFileSync(join(folder, 'ABSENT.icd'), join(folder, 'libABSENT.so'));
  installUnloadable(folder, 'LACKING', (needed) => rmSync(needed));
  installUnloadable(folder, 'NEWER', (_, rebuild) => rebuild('GLIBCXX_3.4'));
  const warning = (message, hint) => ({
    severity: 'warning',
    message: expect.stringMatching(message),
    hints: [expect.stringMatching(hint)],
  });
  expect(await clwbJson(['devices'], { env })).toMatchObject({
    exit: 0,
    devices: [{ platform: 'Portable Computing Language' }],
    platforms: [{ name: 'Empty', deviceCount: 0 }, { deviceCount: 1 }],
    problems: [
      warning(/libABSENT\.so is registered, but can't be loaded: .*No such file/, /^Reinstall/),
      { severity: 'warning', message: expect.stringMatching(/SIGSEGV.*libCRASH\.so/) },
      warning(/can't be loaded: \S*libLACKING-needs\.so: cannot open/, /LD_LIBRARY_PATH/),
      warning(/can't be loaded: .*GLIBCXX_3\.4\.99' not found/, /LD_PRELOAD/),
    ],
  });
});

it('names a driver that hangs, and lists the rest', async () => {
  for (const [name, value] of Object.entries(driverEnvironment('pocl', 'HANG')))
    vi.stubEnv(name, value);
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
