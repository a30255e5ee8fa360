import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.mjs';
import { ROOT } from './paths.mjs';
import { makeIfStale } from './stamps.mjs';

const SOURCES = 'native-bridge/capture';
const WINDOWS = process.platform === 'win32';
const LIBRARY = WINDOWS ? 'dist/capture.dll' : 'dist/capture.so';

/** The library that `clwb capture` loads into an application. Says whether it had to build. */
export async function buildCaptureLibrary() {
  if (process.platform === 'darwin') return false;
  return makeIfStale(LIBRARY, async () => {
    const names = readdirSync(join(ROOT, SOURCES));
    const compiler = process.env.CC || (WINDOWS ? 'gcc' : 'cc');
    const sources = names.filter((name) => name.endsWith('.c'));
    mkdirSync(join(ROOT, 'dist'), { recursive: true });
    run(
      [compiler, '@flags.txt', ...sources, '-o', join(ROOT, LIBRARY), ...(WINDOWS ? [] : ['-ldl'])],
      {
        cwd: join(ROOT, SOURCES),
        stdio: 'pipe',
      },
    );
    return [SOURCES, ...names.map((name) => `${SOURCES}/${name}`), LIBRARY];
  });
}

/** Only Capture needs it. That tries again on first use, and says what to install. */
export const tryCaptureLibrary = () => buildCaptureLibrary().catch(() => false);
