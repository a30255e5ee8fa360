import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { driverEnvironment } from '../testing/drivers';
import { makeFolder } from '../testing/folders';

const [, EXAMPLE] = /```js\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'));
const RESULT = /: 1, 4, 9, 16\n$/;

/** Runs a module in a project that has the package installed. */
function runModule(text, env = {}) {
  const cwd = makeFolder({ 'main.mjs': text });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(resolve('.'), join(cwd, 'node_modules/cl-workbench'));
  const { stdout, stderr } = spawnSync(process.execPath, ['main.mjs'], {
    cwd,
    env: { ...process.env, ...driverEnvironment('pocl'), ...env },
    encoding: 'utf8',
  });
  return stdout || stderr;
}

it("runs the manual's example", () => {
  expect(EXAMPLE.trim().split('\n').length).toBeLessThanOrEqual(20);
  expect(runModule(EXAMPLE)).toMatch(RESULT);
});

it('works with a loader that has only the functions of OpenCL 1.2', () => {
  const newer = [
    ...readFileSync('/usr/include/CL/cl.h', 'utf8').matchAll(/^(cl\w+)\([^;]*_VERSION_[23]_\d/gm),
  ].map(([, name]) => name);
  expect(newer).toContain('clCreateProgramWithIL');
  const [, path] = /libOpenCL\.so\.1 => (\S+)/.exec(
    spawnSync('sh', ['-c', 'ldd "$(command -v clinfo)"']).stdout,
  );
  // A copy of the system's loader, in whose symbol table they have other names.
  const loader = readFileSync(path, 'latin1').replace(
    new RegExp(`cl(${newer.map((name) => name.slice(2)).join('|')})\0`, 'g'),
    'xx$1\0',
  );
  const folder = makeFolder({ 'libOpenCL.so.1': Buffer.from(loader, 'latin1') });
  const proof = `
    const { sharedObjects } = process.report.getReport();
    console.log(sharedObjects.find((path) => path.includes('libOpenCL')));`;
  const [result, loaded] = runModule(EXAMPLE + proof, { LD_LIBRARY_PATH: folder }).split(/(?<=\n)/);
  expect(result).toMatch(RESULT);
  expect(loaded).toContain(folder);
});

it('lists no platform where there is no driver', () => {
  const text = "import { getPlatforms } from 'cl-workbench'; console.log(getPlatforms());";
  expect(runModule(text, driverEnvironment())).toBe('[]\n');
});
