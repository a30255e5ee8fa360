import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { makeFolder } from './folders';

/** The filter that chooses each driver's device. */
export const DRIVERS = {
  pocl: 'platform:portable',
  oclgrind: 'platform:oclgrind',
  rusticl: 'platform:rusticl',
};
export type DriverName = keyof typeof DRIVERS;
export const ALL_DRIVERS = Object.keys(DRIVERS) as DriverName[];

/** Oclgrind registers no driver, but keeps one beside its launcher. */
function oclgrindLibrary(): string {
  const launcher = process.env
    .PATH!.split(delimiter)
    .map((folder) => join(folder, 'oclgrind'))
    .find(existsSync);
  if (!launcher) throw new Error('Oclgrind is not installed. Run "npm run setup".');
  const prefix = dirname(dirname(realpathSync(launcher)));
  return ['lib/oclgrind', 'lib64', 'lib']
    .map((folder) => join(prefix, folder, 'liboclgrind-rt-icd.so'))
    .find(existsSync)!;
}

/** The kinds of fake-icd.c. One with a device is chosen by a filter such as `platform:apple`. */
export type FakeDriver = 'CRASH' | 'HANG' | 'EMPTY' | 'APPLE' | 'AMD' | 'GAPS' | 'SPIRV';

function buildFake(kind: FakeDriver, folder: string): string {
  const library = join(folder, `lib${kind}.so`);
  const macros = [`-DKIND=${kind}`, `-DPOCL="${libraryOf('pocl').trim()}"`];
  const source = resolve('testing/fake-icd.c');
  execFileSync('cc', ['-shared', '-fPIC', ...macros, '-o', library, source, '-ldl']);
  return library;
}

const isReal = (name: string): name is DriverName => name in DRIVERS;

const libraryOf = (name: DriverName): string =>
  name === 'oclgrind' ? oclgrindLibrary() : readFileSync(`/etc/OpenCL/vendors/${name}.icd`, 'utf8');

/** An environment in which exactly these drivers are installed. A missing one throws. */
export function driverEnvironment(...names: (DriverName | FakeDriver)[]): Record<string, string> {
  const folder = join(makeFolder(), 'vendors');
  mkdirSync(folder);
  for (const name of names)
    writeFileSync(
      join(folder, `${name}.icd`),
      isReal(name) ? libraryOf(name) : buildFake(name, folder),
    );
  return { OCL_ICD_VENDORS: `${folder}/`, OCL_ICD_FILENAMES: '', RUSTICL_ENABLE: 'llvmpipe' };
}
