import { formatNumber } from '../../../../shared/format';
import type { Expectation } from '../../../../shared/job/schema';
import { isError, type Mismatch, type Problem } from '../../../../shared/problem';
import { lanesOf } from '../../../../shared/types/lanes';
import { isInteger, SCALARS, viewOf } from '../../../../shared/types/scalars';
import type { DataStore } from './data';
import type { JobBuffer } from './memory';

/** Where results may vary, or did. */
const REPLAYS = 3;
/** A difference up to this share of a buffer's largest value is taken for rounding. */
const ROUNDING = 1e-3;
/** A tolerance is this many times the largest difference that was seen. */
const MARGIN = 10;
/** The least share of the largest value that a tolerance allows, by the scalar's size. */
const LEAST_SHARE: Record<number, number> = { 2: 1e-2, 4: 1e-4, 8: 1e-12 };

/** What to do about one buffer's expectation. With no tolerance, it is dropped. */
export interface Allowance {
  readonly buffer: string;
  readonly tolerance?: Pick<Expectation, 'atol'>;
  readonly note: string;
}

const isReal = ({ type }: JobBuffer) => lanesOf(type).every(({ scalar }) => !isInteger(scalar));

function largestIn({ type, after }: JobBuffer, data: DataStore): number {
  const lanes = lanesOf(type);
  let largest = 0;
  for (const chunk of data.chunks(after!, type.size)) {
    const view = viewOf(chunk);
    for (let at = 0; at < chunk.length; at += type.size)
      for (const { scalar, offset } of lanes) {
        const size = Math.abs(Number(SCALARS[scalar].read(view, at + offset)));
        if (size > largest && size < Infinity) largest = size;
      }
  }
  return largest;
}

function allowanceFor(
  buffer: JobBuffer,
  seen: readonly Mismatch[],
  sums: boolean,
  data: DataStore,
): Allowance | undefined {
  const { name, type } = buffer;
  if (!seen.length && !(sums && isReal(buffer))) return undefined;
  const worst = Math.max(0, ...seen.map(({ worst }) => Number(worst.absolute)));
  const largest = isReal(buffer) ? largestIn(buffer, data) : NaN;
  if (worst <= ROUNDING * largest) {
    const least = LEAST_SHARE[SCALARS[lanesOf(type)[0]!.scalar].size]! * largest;
    const tolerance = { atol: Number(Math.max(MARGIN * worst, least).toPrecision(2)) };
    const note = seen.length
      ? `Replays gave "${name}" values up to ${formatNumber(worst)} from the application's, so it has a tolerance.`
      : `The order of atomic operations may change how "${name}" is rounded. ${REPLAYS} replays gave the same values, so its tolerance is a guess.`;
    return { buffer: name, tolerance, note };
  }
  const alike =
    seen.length === REPLAYS && new Set(seen.map((each) => JSON.stringify(each))).size === 1;
  const note = alike
    ? `Replays differ from the application in ${seen[0]!.count} of the ${seen[0]!.length} elements of "${name}", so nothing is expected of it. The kernel may depend on the order of its work-items, on memory beyond its arguments, or on what another queue wrote meanwhile.`
    : `"${name}" varies from one replay to the next, as after atomics or a race, so nothing is expected of it.`;
  return { buffer: name, note };
}

/** Replays a job, and finds what its expectations must allow for. `failures` are its other errors. */
export async function proveReplay(
  run: () => Promise<readonly Problem[]>,
  expected: readonly JobBuffer[],
  atomics: readonly string[],
  data: DataStore,
) {
  const mismatches: Mismatch[] = [];
  for (let i = 0; i < (mismatches.length || atomics.length ? REPLAYS : 1); i++) {
    const errors = (await run()).filter(isError);
    const failures = errors.filter(({ mismatch }) => !mismatch);
    if (failures.length) return { failures, allowances: [] };
    mismatches.push(...errors.map(({ mismatch }) => mismatch!));
  }
  const sums = atomics.some((name) => /xchg|exchange|fetch_(add|sub)/.test(name));
  const allowances = expected.flatMap((buffer) => {
    const seen = mismatches.filter((mismatch) => mismatch.buffer === buffer.name);
    return allowanceFor(buffer, seen, sums, data) ?? [];
  });
  return { failures: [], allowances };
}
