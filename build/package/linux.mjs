import fs from 'node:fs';
import { join } from 'node:path';
import { run } from '../commands.mjs';
import { inspectMachine } from '../machine.mjs';
import { CLWB_LINK, EXECUTABLE } from './config.mjs';

/**
 * Makes the three Linux packages from one unpacked app. Only the AppImage can't do without a
 * download, so only it may fail. Gives their paths.
 * @param {(targets: string[], prepackaged?: string) => Promise<string[]>} pack
 * @param {string} out @param {string} version
 */
export async function packLinux(pack, out, version) {
  await pack(['dir']);
  const app = join(out, `linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`);

  const archive = join(out, `${EXECUTABLE}-${version}-linux-${process.arch}.tar.gz`);
  const inFolder = `--transform=s,^\\.,${EXECUTABLE}-${version},S`;
  run(['tar', '--owner=0', '--group=0', inFolder, '-czf', archive, '-C', app, '.']);

  if (inspectMachine().hasProgram('dpkg-deb')) {
    process.env.CUSTOM_FPM_PATH ??= join(import.meta.dirname, 'linux/fpm.mjs');
  }
  fs.rmSync(CLWB_LINK.path, { force: true });
  fs.symlinkSync(CLWB_LINK.target, CLWB_LINK.path);
  const deb = await pack(['deb'], app);

  const image = await pack(['AppImage'], app).catch((error) => {
    console.error(`No AppImage was made. Its tools come from GitHub: ${error.message}`);
    return [];
  });
  return [archive, ...deb, ...image];
}
