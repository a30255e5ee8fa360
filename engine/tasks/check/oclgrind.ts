import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { DeviceDescription } from '../../../shared/device/model';
import { programsOf } from '../../../shared/job/programs';
import { fail, problem, type Problem } from '../../../shared/problem';
import { mapValues } from '../../../shared/records';
import { listOf } from '../../../shared/text/quote';
import type { LoadedJob } from '../../pipeline';
import { largestOnRequest, UNIFORM_OPTION } from '../../rules/allowances';
import type { Environment } from '../../supervisor/host';

const LIBRARY = 'liboclgrind-rt-icd.so';
const LIBRARY_FOLDERS = ['lib/oclgrind', 'lib64/oclgrind', 'lib64', 'lib'];
/** Oclgrind reads its limits as 32-bit numbers. */
const MOST_BYTES = 2 ** 32 - 4096;

/** Oclgrind registers no driver on Linux, but keeps one beside its launcher. */
export function findOclgrindLibrary({ CLWB_OCLGRIND, PATH = '' } = process.env) {
  if (CLWB_OCLGRIND) return [resolve(CLWB_OCLGRIND)].find(existsSync);
  return PATH.split(delimiter)
    .map((folder) => join(folder, 'oclgrind'))
    .filter(existsSync)
    .map((launcher) => dirname(dirname(realpathSync(launcher))))
    .flatMap((prefix) => LIBRARY_FOLDERS.map((folder) => join(prefix, folder, LIBRARY)))
    .find(existsSync);
}

const RELEASES = 'https://github.com/jrprice/Oclgrind/releases';
const GETTING_OCLGRIND: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: [
    `Install it with "sudo apt install oclgrind" on Debian and Ubuntu, or from ${RELEASES}. Then try again.`,
    `If its launcher is not on the PATH, set CLWB_OCLGRIND to the path of ${LIBRARY}.`,
  ],
  win32: [`Get it from ${RELEASES}, run its install.bat as administrator, and rescan the devices.`],
  darwin: ["macOS's OpenCL can't load other drivers, so the simulator needs Linux or Windows."],
};

export const isOclgrind = ({ platform }: { platform: string }) => platform === 'Oclgrind';

export function missingOclgrind(task = 'Check'): Problem {
  const named = process.env.CLWB_OCLGRIND;
  const why = named ? `CLWB_OCLGRIND names ${named}, which is not it` : 'it was not found';
  return problem('device', `${task} needs the simulator Oclgrind, but ${why}.`, {
    manual: 'checking.md#getting-oclgrind',
    hints: GETTING_OCLGRIND[process.platform],
  });
}

export interface Checks {
  readonly quick: boolean;
  readonly races: boolean;
  readonly uninitialized: boolean;
}

/** Oclgrind's settings. With `like`, it takes on that device's limits. */
export function oclgrindEnvironment(checks: Checks, like?: DeviceDescription): Environment {
  const limits = like && {
    OCLGRIND_MAX_WGSIZE: largestOnRequest(like),
    OCLGRIND_LOCAL_MEM_SIZE: like.localMemory,
    OCLGRIND_CONSTANT_MEM_SIZE: like.constantMemory,
    OCLGRIND_COMPUTE_UNITS: like.computeUnits,
  };
  const settings = {
    ...limits,
    OCLGRIND_GLOBAL_MEM_SIZE: MOST_BYTES,
    OCLGRIND_QUICK: +checks.quick,
    OCLGRIND_DATA_RACES: +checks.races,
    OCLGRIND_UNINITIALIZED: +checks.uninitialized,
    OCLGRIND_INST_COUNTS: 1,
    OCLGRIND_INTERACTIVE: 0,
    // Its own cap would hide a second mistake behind the reports of the first.
    OCLGRIND_MAX_ERRORS: 2 ** 31 - 1,
  };
  const texts = Object.entries(settings).map(([name, n]) => [name, `${Math.min(n, MOST_BYTES)}`]);
  // Counts are printed in the locale's digits.
  return { ...Object.fromEntries(texts), LC_ALL: 'C' };
}

/**
 * The optimiser removes reads of uninitialised variables, merges lines, and copies padding in ways
 * that the checker takes for mistakes or crashes on. Without it, an `inline` function needs a body.
 */
const CHECK_OPTIONS = ['-cl-opt-disable', '-fgnu89-inline', '-DCLWB_CHECK=1'];
const VENDOR_OPTION = /^-cl-(nv|intel|arm|qcom)-/;
const NEWER_LANGUAGE = /^-cl-std=CL[23]/i;

/** Without the options that Oclgrind refuses. */
export const withinOclgrind = (options: readonly string[]): string[] =>
  options.filter((option) => !VENDOR_OPTION.test(option) && !NEWER_LANGUAGE.test(option));

/**
 * The build options to try, in order. Oclgrind builds nothing as OpenCL C 3.0, and as 2.0 it can't
 * run the casts to generic pointers that even `vload4` then needs. But only as 2.0 does it
 * take a `ragged` launch, which it must refuse unless the real device takes `nonUniform` groups.
 */
export function oclgrindOptions(
  given: readonly string[],
  { nonUniform = false, ragged = false } = {},
): string[][] {
  const older = [...withinOclgrind(given), ...CHECK_OPTIONS];
  if (!given.some((option) => NEWER_LANGUAGE.test(option))) return [older];
  const newer = [...older, '-cl-std=CL2.0', ...(nonUniform ? [] : [UNIFORM_OPTION])];
  return ragged ? [newer] : [older, newer];
}

/** In place of advice that takes the program for wrong. */
export const beyondOclgrind = (cause: Problem, device: string): Problem => ({
  ...cause,
  message: `Oclgrind can't build this, though ${device} can.${cause.kind === 'build' ? ` ${cause.message}` : ''}`,
  hints: [
    'Oclgrind has OpenCL C 1.2 and little of later versions, without half arithmetic or vendor extensions. Give it other code under #ifdef CLWB_CHECK.',
  ],
  fixes: undefined,
});

/** Oclgrind has no SVM and can't run another driver's code. `leftOut` is told what was changed. */
export function forOclgrind(loaded: LoadedJob, leftOut: string[]): LoadedJob {
  const { job } = loaded;
  for (const { keys, path } of programsOf(job)) {
    if (!keys.binary) continue;
    const message = `Check needs the source of ${keys.binary}: it can't look into a "binary".`;
    const hints = ['Put the OpenCL C that it was made from in "sources", and take "binary" away.'];
    fail('input', message, { path: [...path, 'binary'], hints });
  }
  const { buffers = {} } = job;
  const parts = Object.keys(buffers).filter((name) => buffers[name]!.in !== undefined);
  if (parts.length) {
    leftOut.push(
      `An access outside ${listOf(parts, 'or')} was found only if it also left the buffer that holds it. A check on the device (--native) finds the rest.`,
    );
  }
  const shared = Object.keys(buffers).filter((name) => buffers[name]!.svm);
  if (!shared.length) return loaded;
  leftOut.push(`Oclgrind has no SVM, so plain buffers stood in for ${listOf(shared, 'and')}.`);
  return { ...loaded, job: { ...job, buffers: mapValues(buffers, ({ svm: _, ...spec }) => spec) } };
}
