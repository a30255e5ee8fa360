import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { compileApplication } from '../../../testing/capture';
import { makeFolder, removeFolders } from '../../../testing/folders';
import { Engine } from '../../pipeline';
import { captureApplication } from './capture';
import { findLibrary } from './library';

afterAll(removeFolders);

it('is built once on first use, and loads from a path with a space', async () => {
  const root = join(makeFolder(), 'npm package');
  cpSync('native-bridge/capture', join(root, 'native-bridge/capture'), { recursive: true });
  cpSync('dist/worker.cjs', join(root, 'dist/worker.cjs'));
  vi.stubEnv('CLWB_DATA', join(root, 'data'));
  vi.stubEnv('NODE_PATH', resolve('node_modules'));
  const engine = new Engine({ workerScript: join(root, 'dist/worker.cjs') });
  const command = [compileApplication('steps'), 'platforms'];

  vi.stubEnv('CC', 'no-such-cc');
  await expect(findLibrary(engine)).rejects.toThrow('there is no no-such-cc');
  vi.stubEnv('CC', '');
  expect(existsSync(await findLibrary(engine))).toBe(true);
  vi.stubEnv('CC', 'no-such-cc');
  const { problems } = await captureApplication(engine, { command, out: makeFolder() });
  engine.dispose();
  expect(problems[0].message).toContain('called OpenCL');
});
