import type { Finding } from '../../../findings/model';
import type { Fault } from './probes/arithmetic-wording';
import type { DeviceCheck, DeviceOutcome } from '../worker/on-device';

const MOST_RERUNS = 12;

/** The outputs of a run, and what it printed. Absent if it did not end. */
export type Outputs = (DeviceOutcome['outputs'] & { readonly printf: string }) | undefined;
export type Rerun = (words: DeviceCheck['words']) => Promise<Outputs>;

const UNHEEDED =
  'No output changed when Check gave it another value, so it does no harm in this run.';
const ABSORBED = 'It leads to no NaN or Inf in the outputs of this run.';
const NOT_TRIED = 'Whether it reaches an output was not tried.';

/**
 * Finds which faults of arithmetic reach an output, by running the job again with their results
 * changed. Gives what to change in the findings of the others, by key.
 */
export async function judgeReach(
  faults: ReadonlyMap<number, Fault>,
  first: NonNullable<Outputs>,
  rerun: Rerun,
  mayGoOn: () => boolean,
): Promise<Map<number, (finding: Finding) => Finding>> {
  const changes = new Map<number, (finding: Finding) => Finding>();
  let reruns = 0;
  const harmless = (key: number, doubt: string) =>
    changes.set(key, (found) => ({ ...found, doubt }));
  const tried = async (key: number, words: DeviceCheck['words']) => {
    if (reruns++ < MOST_RERUNS && mayGoOn()) return rerun(words);
    changes.set(key, (found) => ({ ...found, hints: [...(found.hints ?? []), NOT_TRIED] }));
    return undefined;
  };

  const births = [...faults].flatMap(([key, fault]) => (fault === 'not finite' ? key : []));
  const isPrinted = /\b(?:nan|inf)\b/i.test(first.printf);
  // With every birth mended, those that remain came with the inputs or are constants.
  const mended =
    first.notFinite && births.length ? await tried(births[0]!, { spare: 2 ** 31 }) : first;
  if (mended && mended.notFinite >= first.notFinite && !isPrinted) {
    for (const key of births) harmless(key, ABSORBED);
  } else if (mended && births.length > 1) {
    const alone: number[] = [];
    for (const key of births) {
      const outputs = await tried(key, { spare: key + 1 });
      if (outputs && outputs.notFinite <= mended.notFinite) alone.push(key);
    }
    // If none does it alone, they do it together.
    if (alone.length < births.length) for (const key of alone) harmless(key, ABSORBED);
  }

  for (const [key, fault] of faults) {
    const outputs = fault === 'not finite' ? undefined : await tried(key, { flip: key + 1 });
    if (outputs?.hash === first.hash && outputs.printf === first.printf) harmless(key, UNHEEDED);
  }
  return changes;
}
