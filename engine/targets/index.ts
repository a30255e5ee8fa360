import { fail } from '../../shared/problem';
import { GPUS, vendorOf, VENDORS, type Vendor } from '../../shared/resources/gpus';
import { didYouMean } from '../../shared/text/suggest';
import { inCopyOf } from '../clang/run';
import { compileForAmd } from './amd';
import type { Compilation, Compiled } from './compiler';
import { compileForIntel } from './intel';
import { compileForNvidia } from './nvidia';

const COMPILERS: Record<Vendor, (job: Compilation) => Promise<Compiled>> = {
  amd: compileForAmd,
  intel: compileForIntel,
  nvidia: compileForNvidia,
};

/** The name that a compiler takes. Fails with the known ones. */
export function checkTargetName(given: string): string {
  const target = given.toLowerCase();
  if (vendorOf(target)) return target;
  const sold = GPUS.find(({ title }) =>
    title
      .toLowerCase()
      .split(/, | (?=mi\d)/)
      .includes(target),
  );
  const names = GPUS.map(({ name }) => name);
  const help = sold ? ` Did you mean "${sold.name}"?` : didYouMean(target, names);
  const hints = Object.entries(VENDORS).map(
    ([vendor, title]) =>
      `${title}: ${names.filter((name) => vendorOf(name) === vendor).join(', ')}.`,
  );
  return fail('input', `There is no target "${given}".${help}`, { hints });
}

/** Compiles a program for a GPU that need not be here, with this machine's compilers. */
export function compileFor(job: Omit<Compilation, 'cwd'>): Promise<Compiled> {
  const { source } = job.program;
  if (source.binary !== undefined)
    fail('input', 'A target needs sources, and this job has a binary.');
  if (Object.keys(source.link?.units ?? {}).length)
    fail('input', "A target can't link units. List their files in the job's sources instead.");
  return inCopyOf(source, (cwd) => COMPILERS[vendorOf(job.target)!]({ ...job, cwd }));
}
