import { compareWithBaseline } from '../../shared/bench/comparison';
import type { BenchRequest, Measurement } from '../../shared/bench/model';
import { driftOf, type Verdict } from '../../shared/statistics/verdict';
import { measureSpin, millisecondSpin, type SpinParams } from '../spin';
import type { BenchContext, Row, Suite } from '../suite';

const COMPARISONS = 20;
const ATTEMPTS_AT_A_LOSS = 5;
/** Users compare across days and processes, so the worker is replaced now and then. */
const MEASUREMENTS_PER_WORKER = 4;

const verdictOf = ({ device }: BenchContext, before: Measurement, after: Measurement): Verdict =>
  compareWithBaseline(before, after, driftOf(device)).total!.verdict;

async function againstItself(
  context: BenchContext,
  what: string,
  params: SpinParams,
): Promise<Row[]> {
  const series: Measurement[] = [];
  while (series.length <= COMPARISONS) {
    series.push(await measureSpin(context, params));
    if (series.length % MEASUREMENTS_PER_WORKER === 0)
      context.engine.worker(context.device, 'run').restart();
  }
  const verdicts = series.slice(1).map((after, i) => verdictOf(context, series[i]!, after));
  const count = (...wanted: Verdict[]) => verdicts.filter((v) => wanted.includes(v)).length;
  const medians = series.map(({ total }) => total.medianNs / 1000);
  const unit = `of ${COMPARISONS}`;
  return [
    {
      name: `${what} against itself: faster or slower`,
      figure: count('faster', 'slower'),
      unit,
      atMost: 1,
    },
    { name: `${what} against itself: same`, figure: count('same'), unit },
    {
      name: `${what}: highest median`,
      figure: Math.max(...medians),
      unit: 'µs',
      baseline: { name: 'lowest', figure: Math.min(...medians) },
    },
  ];
}

/** A judge that always said "unclear" would meet the target above. */
async function againstMoreWork(
  context: BenchContext,
  params: SpinParams,
  more: number,
): Promise<Row> {
  const before = await measureSpin(context, params);
  let figure = 0;
  for (let i = 0; i < ATTEMPTS_AT_A_LOSS; i++) {
    const after = await measureSpin(context, {
      ...params,
      PASSES: Math.ceil(params.PASSES * more),
    });
    if (verdictOf(context, before, after) === 'slower') figure++;
  }
  const [unit, atLeast] = [`of ${ATTEMPTS_AT_A_LOSS}`, ATTEMPTS_AT_A_LOSS - 1];
  return { name: `${more} times the work: slower`, figure, unit, atLeast };
}

async function coldAgainstWarm(context: BenchContext, params: SpinParams): Promise<Row> {
  const time = async (cache: BenchRequest['cache']) =>
    (await measureSpin(context, params, { cache })).total.medianNs / 1000;
  const baseline = { name: 'warm', figure: await time('warm') };
  return { name: 'Short copy, cold cache', figure: await time('cold'), unit: 'µs', baseline };
}

export const suite: Suite = async (context) => {
  const cpu = context.device.types.includes('cpu');
  // Small enough for the last-level cache.
  const copy = { N: cpu ? 2 ** 16 : 2 ** 20, PASSES: 0 };
  const millisecond = await millisecondSpin(context);
  return [
    ...(await againstItself(context, '1 ms kernel', millisecond)),
    ...(await againstItself(context, 'Short copy', copy)),
    await againstMoreWork(context, millisecond, cpu ? 2 : 1.05),
    await coldAgainstWarm(context, copy),
  ];
};
