import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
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

const libraryOf = (name: DriverName): string =>
  name === 'oclgrind' ? oclgrindLibrary() : readFileSync(`/etc/OpenCL/vendors/${name}.icd`, 'utf8');

/** An environment in which exactly these drivers are installed. A missing one throws. */
export function driverEnvironment(...names: DriverName[]): Record<string, string> {
  const folder = join(makeFolder(), 'vendors');
  mkdirSync(folder);
  for (const name of names) writeFileSync(join(folder, `${name}.icd`), libraryOf(name));
  return { OCL_ICD_VENDORS: `${folder}/`, OCL_ICD_FILENAMES: '', RUSTICL_ENABLE: 'llvmpipe' };
}
