import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { fail, messageOf } from '../../../shared/problem';
import type { Engine } from '../../pipeline';
import { explainFileErrors } from '../../source/documents';

const WINDOWS = process.platform === 'win32';
const LIBRARY = WINDOWS ? 'capture.dll' : 'capture.so';

/** Applications that keep binaries between starts, told not to: no source would pass by. */
const WITHOUT_CACHES = { PYOPENCL_NO_CACHE: '1', OPENCV_OPENCL_CACHE_ENABLE: 'false' };

async function compile(sources: string, names: readonly string[], library: string): Promise<void> {
  const compiler = process.env.CC || (WINDOWS ? 'gcc' : 'cc');
  const partial = `${library}.${process.pid}.partial`;
  const args = ['@flags.txt', ...names.filter((name) => name.endsWith('.c')), '-o', partial];
  explainFileErrors(`Can't write ${library}`, () =>
    mkdirSync(dirname(library), { recursive: true }),
  );
  try {
    await promisify(execFile)(compiler, WINDOWS ? args : [...args, '-ldl'], { cwd: sources });
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const why = missing ? `there is no ${compiler}.` : messageOf(error).trim().slice(-1000);
    fail('input', `Capture builds a small C library on first use, and could not: ${why}`, {
      hints: [
        'Install GCC or Clang with the C headers, as "apt install gcc libc6-dev" does, or name one in CC.',
      ],
    });
  }
  renameSync(partial, library);
}

/** The library that set-up built or an installer brought, or else one built now and kept. */
export async function findLibrary({ options, dataFolder }: Engine): Promise<string> {
  if (process.platform === 'darwin')
    fail('input', 'Capture works on Linux and Windows, not on macOS.');
  const dist = dirname(options.workerScript);
  if (existsSync(join(dist, LIBRARY))) return join(dist, LIBRARY);
  const sources = join(dist, '../native-bridge/capture');
  const names = explainFileErrors(`Can't read ${sources}`, () => readdirSync(sources).sort());
  const hash = createHash('sha256').update(process.arch);
  for (const name of names) hash.update(readFileSync(join(sources, name)));
  const library = join(dataFolder, 'capture', hash.digest('hex').slice(0, 16), LIBRARY);
  if (!existsSync(library)) await compile(sources, names, library);
  return library;
}

/** What gets the library into an application and its children, and has it record into `folder`. */
export function capturingEnvironment(
  given: NodeJS.ProcessEnv,
  library: string,
  folder: string,
): NodeJS.ProcessEnv {
  const list = (...items: (string | undefined)[]) => items.filter(Boolean).join(delimiter);
  return {
    ...given,
    ...WITHOUT_CACHES,
    // Our own launcher sets it, and it would turn any Electron application into plain Node.
    ELECTRON_RUN_AS_NODE: undefined,
    CLWB_CAPTURE: folder,
    OPENCL_LAYERS: list(given.OPENCL_LAYERS, library),
    ...(!WINDOWS && {
      LD_PRELOAD: list(library, given.LD_PRELOAD),
      // AddressSanitizer would refuse to start behind another library.
      ASAN_OPTIONS: list('verify_asan_link_order=0', given.ASAN_OPTIONS),
    }),
  };
}
