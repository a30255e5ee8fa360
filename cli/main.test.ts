import { afterAll, expect, test } from 'vitest';
import { CLWB, clwb, clwbJson } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { execute } from '../testing/export';
import { makeFolder, removeFolders } from '../testing/folders';

const env = driverEnvironment('pocl');
const SAXPY = 'examples/saxpy/saxpy.clwb.json';
afterAll(removeFolders);

test('devices lists what matches, and exits with 3 when nothing does', async () => {
  expect(await clwbJson(['devices', '--filter', 'cpu fp64'], { env })).toMatchObject({
    exit: 0,
    status: 'ok',
    devices: [{ platform: 'Portable Computing Language' }],
  });
  expect(await clwbJson(['devices', '--filter', 'gpu'], { env })).toMatchObject({
    exit: 3,
    devices: [],
    problems: [{ kind: 'device' }],
  });
});

test('with no driver it says how to get one', async () => {
  const { status, stderr } = await clwb(['run', SAXPY], { env: driverEnvironment() });
  expect(status).toBe(3);
  expect(stderr).toContain('pocl-opencl-icd');
});

test.each(['-54', '0xFFFFFFCA', 'cl_invalid_work_group_size'])('explain %s', async (code) => {
  expect(await clwbJson(['explain', code])).toMatchObject({
    exit: 0,
    code: -54,
    name: 'CL_INVALID_WORK_GROUP_SIZE',
  });
});

test('run prints commands and values, as text or as JSON', async () => {
  const { stdout } = await clwb(['run', SAXPY], { env });
  expect(stdout).toMatch(/CL_COMMAND_NDRANGE_KERNEL +saxpy +1 /);
  expect(stdout).toMatch(/^x +float +65536 +0, 1, 2, /m);

  const json = await clwbJson(['run', SAXPY], { env });
  expect(json).toMatchObject({ exit: 0, status: 'ok', problems: [], printf: '' });
  const launch = json.events.find(({ label }) => label === 'saxpy');
  expect(launch.end).toBeGreaterThan(launch.start);
});

const cwd = makeFolder({
  'broken.clwb.json': '{\n  "version": 1,\n  "sources": [\n}',
  'key.clwb.json': '{ "version": 1, "sources": ["a.cl"], "steps": [],\n  "bufers": {} }',
  'error.cl': '__kernel void k(void) {\n  nope = 1;\n}',
});

test.each([
  [['run', 'absent.cl'], 2, /absent\.cl: no such file/],
  [['run', 'broken.clwb.json'], 2, /^broken\.clwb\.json:4:1: error/],
  [['run', 'key.clwb.json'], 2, /^key\.clwb\.json:2:3: .*bufers.*buffers/],
  [['run', 'error.cl'], 1, /^error\.cl:2:3: error: .*nope/],
  [['run', 'error.cl', '--timeout', 'soon'], 2, /timeout/],
  [['tune', 'key.clwb.json', '--t4', 'key.clwb.json'], 2, /--t4 will not write it/],
  [['inspect', 'error.cl', '--binary', 'error.cl'], 2, /--binary will not write it/],
  [['rnu'], 2, /unknown command/],
])('clwb %j exits with %i and names the cause', async (args, exit, message) => {
  const { status, stderr } = await clwb(args, { cwd, env });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(status).toBe(exit);
});

test.each([
  ['clwb explain -54 --json >/dev/full', 2, 'no space left'],
  ['ulimit -f 1; clwb help tune >cut.txt', 2, 'too large'],
  ['clwb help | true', 0, /^$/],
])('%s exits with %i', async (line, status, message) => {
  const script = `set -o pipefail; clwb() { "${process.execPath}" "${CLWB}" "$@"; }; ${line}`;
  expect(await execute('bash', ['-c', script], cwd)).toMatchObject({
    status,
    stderr: expect.stringMatching(message),
  });
});

test('bad usage is one JSON object too', async () => {
  expect(await clwbJson(['run'])).toMatchObject({ exit: 2, problems: [{ kind: 'input' }] });
});
