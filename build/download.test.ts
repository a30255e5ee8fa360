import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder } from '../testing/folders';
import { withoutShell } from './commands.mjs';
import { downloadEnvironment } from './electron.mjs';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

const answering = (text) => createServer((_, response) => response.end(text));

/** Electron's own downloader, as its install script calls it. Prints the file. */
const DOWNLOAD = `
  import { downloadArtifact } from '@electron/get';
  import { readFileSync } from 'node:fs';
  const [mirror, cacheRoot] = process.argv.slice(1);
  const file = { version: '1.0.0', artifactName: 'file', isGeneric: true, unsafelyDisableChecksums: true };
  process.stdout.write(readFileSync(await downloadArtifact({ ...file, cacheRoot, mirrorOptions: { mirror } })));
  process.exit();`;

test.each([
  ['HTTP_PROXY', 'by proxy'],
  ['npm_config_https_proxy', 'by proxy'],
  ['NOTHING', 'directly'],
])('with %s set, Electron is downloaded %s', async (variable, how) => {
  const mirror = await listen(answering('directly'));
  // It answers what comes through a tunnel itself, and connects to nothing.
  const proxy = answering('by proxy').on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    proxy.emit('connection', socket);
  });
  const env = downloadEnvironment({ [variable]: await listen(proxy) });
  const args = ['--input-type=module', '-e', DOWNLOAD, mirror, makeFolder()];
  expect((await promisify(execFile)(process.execPath, args, { env })).stdout).toBe(how);
});

test.each(['HTTPS_PROXY', 'https_proxy'])('%s switches the proxy on', (variable) => {
  expect(downloadEnvironment({ [variable]: 'http://proxy' }).ELECTRON_GET_USE_PROXY).toBe('true');
});

test("on Windows npm is started by its script, so that no shell splits a path's spaces", () => {
  const node = { platform: 'win32', execPath: 'C:\\Program Files\\nodejs\\node.exe' } as const;
  const scriptFor = (env) => withoutShell(['npm', 'pack', 'a b'], { ...node, env });
  const beside = 'C:\\Program Files\\nodejs\\node_modules\\npm\\bin\\npm-cli.js';
  expect(scriptFor({})).toEqual([node.execPath, beside, 'pack', 'a b']);
  expect(scriptFor({ npm_execpath: 'D:\\npm\\npm-cli.js' })[1]).toBe('D:\\npm\\npm-cli.js');
  expect(scriptFor({ npm_execpath: 'D:\\yarn.js' })[1]).toBe(beside);
  expect(withoutShell(['npm', 'ci'], { ...node, platform: 'linux', env: {} })).toEqual([
    'npm',
    'ci',
  ]);
});
