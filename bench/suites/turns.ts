import { setTimeout as sleep } from 'node:timers/promises';
import { benchJob, Engine } from '../../engine';
import type { Verdict } from '../../shared/statistics/verdict';
import { measureSpin, millisecondSpin, spinRequest, type SpinParams } from '../spin';
import type { BenchContext, Row, Suite } from '../suite';

const COMPARISONS = 20;
const MORE_WORK = 1.1;
/** Shorter than a comparison, so that the load changes within each. */
const PHASE_SECONDS = 0.7;

/** Has another process use the whole device, on and off, until `signal` aborts. */
async function switchLoad(context: BenchContext, params: SpinParams, signal: AbortSignal) {
  const engine = new Engine(context.engine.options);
  const request = { ...spinRequest(context, params, 'load'), maxSeconds: PHASE_SECONDS };
  while (!signal.aborted) {
    await benchJob(engine, request, { signal });
    await sleep(PHASE_SECONDS * 1000);
  }
  engine.dispose();
}

/** Counts the verdicts on `work` times the passes, against a second build of the same kernel. */
async function compare(context: BenchContext, params: SpinParams, work: number) {
  const other = { name: 'other', required: true, request: spinRequest(context, params, 'other') };
  const own = { ...params, PASSES: Math.round(params.PASSES * work) };
  const verdicts: Verdict[] = [];
  while (verdicts.length < COMPARISONS) {
    const { against } = await measureSpin(context, own, { other });
    verdicts.push(against!.comparison.total!.verdict);
  }
  return (...wanted: Verdict[]) => ({
    figure: verdicts.filter((verdict) => wanted.includes(verdict)).length,
    unit: `of ${COMPARISONS}`,
  });
}

async function rowsWith(load: string, context: BenchContext, params: SpinParams): Promise<Row[]> {
  const itself = await compare(context, params, 1);
  const more = await compare(context, params, MORE_WORK);
  return [
    { name: `${load}, against itself: faster or slower`, ...itself('faster', 'slower'), atMost: 1 },
    { name: `${load}, against itself: same`, ...itself('same') },
    { name: `${load}, 10% more work: slower`, ...more('slower'), atLeast: COMPARISONS - 1 },
  ];
}

export const suite: Suite = async (context) => {
  const params = await millisecondSpin(context);
  const quiet = await rowsWith('No load', context, params);
  const end = new AbortController();
  const load = switchLoad(context, params, end.signal);
  const loaded = await rowsWith('Load on and off', context, params).finally(() => end.abort());
  await load;
  return [...quiet, ...loaded];
};
