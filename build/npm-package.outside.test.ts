import { execFile } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { driverEnvironment } from '../testing/drivers';
import { makeFolder, removeFolders } from '../testing/folders';
import { AS_IN_THE_TUTORIAL, captureCheckAndProfile, confined } from '../testing/installed';

const MADE = /^(node_modules|dist|release|test-results|\..*)$/;

const PROGRAM = `
import { getErrcodeName, getPlatforms, OpenCLError } from 'cl-workbench';

const names: string[] = getPlatforms().map((platform) => platform.name);
// @ts-expect-error A platform has no such field, which only real types can tell.
export const wrong = () => getPlatforms()[0].colour;
console.log(names.join(), getErrcodeName(-54), OpenCLError.name);
`;

async function run(cwd, program, ...args) {
  const env = { ...process.env, ...driverEnvironment('pocl'), npm_config_prefer_offline: 'true' };
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

/** A repository of the sources as they stand, with nothing built. */
let clone;

beforeAll(async () => {
  clone = makeFolder({});
  for (const name of readdirSync('.').filter((name) => !MADE.test(name))) {
    cpSync(name, join(clone, name), { recursive: true });
  }
  cpSync('.gitignore', join(clone, '.gitignore'));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(clone, 'git', 'init');
  await run(clone, 'git', 'add', '.');
  await run(clone, 'git', ...author, 'commit', '--quiet', '--no-gpg-sign', '-m', 'Test');
});

afterAll(removeFolders);

async function expectToWorkFrom(source) {
  const project = makeFolder({ 'package.json': {}, 'main.mts': PROGRAM });
  await run(project, 'npm', 'install', '--no-audit', source);
  const installed = await run(project, 'npm', 'ls', '--all', '--parseable');
  const [, ...packages] = installed
    .trim()
    .split('\n')
    .map((path) => basename(path));
  expect(packages.filter((name) => !name.startsWith('koffi'))).toEqual(['cl-workbench']);

  const job = 'node_modules/cl-workbench/examples/saxpy/saxpy.clwb.json';
  const report = await run(project, 'node_modules/.bin/clwb', 'run', job, '--json');
  expect(JSON.parse(report)).toMatchObject({ status: 'ok', problems: [] });

  // The package holds the capture library as source, and builds it now.
  const clwb = confined(join(project, 'node_modules/.bin/clwb'), project, clone);
  const examples = join(project, 'node_modules/cl-workbench/examples');
  expect(captureCheckAndProfile(clwb, examples)).toEqual(AS_IN_THE_TUTORIAL);

  const tsc = resolve('node_modules/typescript/bin/tsc');
  const strictly = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  await run(project, process.execPath, tsc, ...strictly, 'main.mts');
  expect(await run(project, process.execPath, 'main.mjs')).toBe(
    'Portable Computing Language CL_INVALID_WORK_GROUP_SIZE OpenCLError\n',
  );
}

it('installs from the packed tarball', { timeout: 600_000 }, async () => {
  symlinkSync(resolve('node_modules'), join(clone, 'node_modules'));
  const [{ filename }] = JSON.parse(await run(clone, 'npm', 'pack', '--json'));
  await expectToWorkFrom(join(clone, filename));
});

it('installs from a git URL', { timeout: 600_000 }, () => expectToWorkFrom(`git+file://${clone}`));
