import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { AS_IN_THE_TUTORIAL, captureCheckAndProfile, confined } from '../testing/installed';
import { expect, test } from './app';
import { editorLines, panel, problemRows, run, runButton, runStatus } from './workbench';

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const usesFallback = () => process.env.CLWB_LAUNCH!.includes('.cache/electron-');
const output = (program: string, ...args: string[]) =>
  execFileSync(program, args, { encoding: 'utf8', cwd: tmpdir() });

let folder: string;
let said: string;
const made = (ending: string) =>
  join(
    folder,
    'out',
    fs.readdirSync(join(folder, 'out')).find((file) => file.endsWith(ending))!,
  );

function expectClwbToWork(program: string, installed: string) {
  expect(fs.existsSync(join(installed, 'resources/app/dist/capture.so'))).toBe(true);
  const [clwb, examples] = [
    confined(program, installed),
    join(installed, 'resources/app/examples'),
  ];
  const report = JSON.parse(output(clwb, 'run', join(examples, 'saxpy/saxpy.clwb.json'), '--json'));
  expect(report).toMatchObject({ status: 'ok', problems: [] });
  expect(report.events.map(({ type }: any) => type)).toContain('CL_COMMAND_NDRANGE_KERNEL');
  expect(captureCheckAndProfile(clwb, examples)).toEqual(AS_IN_THE_TUTORIAL);
}

test.describe.configure({ timeout: 600_000 });

test.beforeAll(async () => {
  test.setTimeout(600_000);
  folder = fs.mkdtempSync(join(tmpdir(), 'clwb installed '));
  // Where electron-builder looks for its tools, there are none.
  const mirror = createServer((_, response) => response.writeHead(404).end());
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`;
  const flags = usesFallback() ? ['--fallback-electron'] : [];
  try {
    ({ stderr: said } = await promisify(execFile)(
      process.execPath,
      ['build/dist.mjs', '--out', join(folder, 'out'), ...flags],
      {
        env: {
          ...process.env,
          ELECTRON_BUILDER_BINARIES_MIRROR: address,
          ELECTRON_BUILDER_CACHE: join(folder, 'tools'),
        },
      },
    ));
  } finally {
    mirror.close();
  }
});

test.afterAll(() => fs.rmSync(folder, { recursive: true, force: true }));

test('says which package could not be made, and uses the fallback Electron only when told', () => {
  expect(said).toContain('No AppImage was made');
  const env = { ...process.env, CLWB_ELECTRON: 'registry' };
  expect(() => execFileSync(process.execPath, ['build/dist.mjs'], { env, stdio: 'pipe' })).toThrow(
    '--fallback-electron',
  );
});

test('the .deb asks for the loader, and runs, captures, checks and profiles in the window and in clwb', async ({
  launch,
}) => {
  const deb = made('.deb');
  expect(output('dpkg-deb', '--field', deb, 'Depends')).toContain('ocl-icd-libopencl1');
  expect(output('dpkg-deb', '--field', deb, 'Recommends')).toMatch(/pocl-opencl-icd, oclgrind/);

  const root = join(folder, 'root');
  output('dpkg-deb', '--extract', deb, root);
  const read = (file: string) => fs.readFileSync(join(root, file), 'utf8');
  const entry = read('usr/share/applications/cl-workbench.desktop');
  expect(entry).toContain('Name=CL Workbench\nExec=/opt/cl-workbench/cl-workbench %F\n');
  expect(entry).toMatch(/^MimeType=.*text\/x-opencl-src;application\/x-clwb-job;/m);
  expect(read('usr/share/mime/packages/cl-workbench.xml')).toContain('"*.clwb.json"');
  expect(read('usr/share/icons/hicolor/scalable/apps/cl-workbench.svg')).toContain('<svg');
  const installed = join(root, 'opt/cl-workbench');
  expect(read('opt/cl-workbench/resources/app/dist/THIRD-PARTY-NOTICES.txt')).toMatch(
    /==== monaco-editor .*\n\n.*MIT/,
  );

  expect(read('opt/cl-workbench/resources/app/dist/koffi/linux-arm64/package.json')).toContain(
    'arm64',
  );

  expectClwbToWork(join(root, 'usr/bin/clwb'), installed);

  const app = await launch({ installed: confined(join(installed, 'cl-workbench'), installed) });
  expect(await app.inMain(({ app }) => [app.name, app.getAppPath()])).toEqual([
    'CL Workbench',
    join(installed, 'resources/app'),
  ]);
  await run(app.page);
  await expect(runStatus(app.page)).toContainText('Kernel');
  await expect(panel(app.page, 'Timeline')).toContainText('saxpy');

  const { page } = app;
  const slowly = { timeout: 200_000 };
  await app.menu('example:contrast');
  await page.getByRole('button', { name: 'Capture', exact: true }).click();
  await page.getByRole('button', { name: 'contrast', exact: true }).click(slowly);
  await expect(editorLines(page)).toContainText('__kernel void contrast');
  await app.menu('check.start');
  await expect(problemRows(page)).toContainText(['makes a NaN in sqrt(variance)'], slowly);
  await expect(runButton(page)).toBeEnabled(slowly);
  await app.menu('profile.start');
  await expect(panel(page, 'Profile')).toContainText('The read of picture touches', slowly);
  await app.menu('manual.tutorial');
  await expect(page.locator('main')).toContainText('Mean contrast of 20 frames');
});

test('the .tar.gz works from wherever it is unpacked', () => {
  output('tar', '-xzf', made('.tar.gz'), '-C', folder);
  const installed = join(folder, `cl-workbench-${version}`);
  expectClwbToWork(join(installed, 'clwb'), installed);
});
