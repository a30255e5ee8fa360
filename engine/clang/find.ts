import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { fail } from '../../shared/problem';

const OLDEST_VERSION = 14;
const NAME = /^clang(?:-(\d+))?(?:\.exe)?$/;

/** Where installers put it without adding it to the PATH. */
const FOLDERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/opt/homebrew/opt/llvm/bin', '/usr/local/opt/llvm/bin'],
  win32: ['C:\\Program Files\\LLVM\\bin'],
};

const INSTALLING: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'Install it with "sudo apt install clang", or the same with dnf, pacman or zypper.',
  darwin: 'Install it with "brew install llvm".',
  win32: 'Install it with "winget install LLVM.LLVM".',
};

/** The user's own choice, plain `clang`, comes first, and then the newest. */
async function candidates({ CLWB_CLANG, PATH = '' }: NodeJS.ProcessEnv): Promise<string[]> {
  if (CLWB_CLANG) return [CLWB_CLANG];
  const folders = [...(FOLDERS[process.platform] ?? []), ...PATH.split(delimiter).filter(Boolean)];
  const listed = folders.map(async (folder) =>
    (await readdir(folder).catch(() => []))
      .filter((name) => NAME.test(name))
      .map((name) => ({ path: join(folder, name), rank: Number(NAME.exec(name)![1] ?? 1000) })),
  );
  const all = (await Promise.all(listed)).flat();
  return all.sort((a, b) => b.rank - a.rank).map(({ path }) => path);
}

async function versionOf(program: string): Promise<number | undefined> {
  const asked = promisify(execFile)(program, ['--version'], { timeout: 30_000, windowsHide: true });
  const { stdout } = await asked.catch(() => ({ stdout: '' }));
  return Number(/clang version (\d+)/.exec(stdout)?.[1]) || undefined;
}

/** The path of the system's Clang. Fails with what to install. */
export async function findClang(
  env = process.env,
  whatNeeds = "Lints, navigation, guesses from a kernel's body and probes in it need",
): Promise<string> {
  let why = env.CLWB_CLANG ? `CLWB_CLANG names ${env.CLWB_CLANG}, which is not it` : undefined;
  for (const program of await candidates(env)) {
    const version = await versionOf(program);
    if (version && version >= OLDEST_VERSION) return program;
    if (version) why = `${program} is version ${version}`;
  }
  const needs = `${whatNeeds} Clang ${OLDEST_VERSION} or newer`;
  return fail('device', `${needs}, but ${why ?? 'it was not found'}.`, {
    manual: 'lints.md#clang',
    hints: [
      INSTALLING[process.platform] ?? [],
      'If it is not on the PATH, set CLWB_CLANG to its path. Building and running work without it.',
    ].flat(),
  });
}
