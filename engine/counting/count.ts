import type { Measurement } from '../../shared/bench/model';
import { formatShape } from '../../shared/format';
import { asWarning } from '../../shared/problem';
import { timeoutOf } from '../../shared/task';
import { listOf } from '../../shared/text/quote';
import { BUILD_TIMEOUT_SECONDS, type PreparedJob, type Task } from '../pipeline';
import { findingsOf } from '../probes/findings';
import { probeJob } from '../probes/of-job';
import { loopLimitOf, safetyProbes } from '../probes/safety';
import type { Layout } from './hardware';
import type { StepTally } from './layout';
import { countingProbe } from './probe';
import { Sites } from './sites';
import type * as Methods from './worker/methods';

/** The plain job has ended by now, so no loop is endless. */
const LOOP_BUDGET = 2 ** 31;

const CUT_SHORT =
  "A work-item's loops made more passes than this driver allows, so that launch and those after it were not counted.";

export interface CountedStep extends StepTally {
  /** Of its kernel's program. */
  readonly program: Sites;
}

export interface Counts {
  readonly steps: readonly CountedStep[];
  /** The probes followed everything, and nothing ended a launch early. */
  readonly isWhole: boolean;
  /** What was left out or assumed, a sentence each. */
  readonly notes: readonly string[];
}

function assumptionsOf(steps: readonly StepTally[], gated: readonly string[]): string[] {
  const chosen = steps
    .filter(({ localChosen }) => localChosen)
    .map(
      ({ kernel, local }) =>
        `The job leaves the local size of ${kernel} to the driver. It was counted with ${formatShape(local)}.`,
    );
  const held = `Launches of ${listOf(gated, 'and')} that wait for a user event were not counted.`;
  const images = "Images' bytes are counted, but the way that they lie in memory is not modelled.";
  return [
    ...new Set(chosen),
    ...(gated.length ? [held] : []),
    ...(steps.some((step) => Object.keys(step.images).length) ? [images] : []),
  ];
}

/** Counts what a job's kernels do. `measurement` is of the same job, without probes. */
export async function countWork(
  task: Task,
  prepared: PreparedJob,
  measurement: Measurement,
  { lanes, sectorBytes, lineBytes, banks }: Layout,
): Promise<Counts> {
  const { device, worker, job } = prepared;
  const { signal } = task;
  const { plan, made, wordings, leftOut } = await probeJob(task, prepared, (subject) => {
    const sites = new Sites(subject);
    return { sites, probes: [...safetyProbes(subject, device), countingProbe(sites)] };
  });
  const sitePlans = made.map(({ sites }) => sites.finish());

  const client = worker.typed<typeof Methods>();
  const activity = 'building the program with probes';
  await client.call(
    'buildProbes',
    { device, plan },
    { signal, activity, timeout: BUILD_TIMEOUT_SECONDS },
  );
  const sizes = Object.fromEntries(
    measurement.kernels.map(({ name, launches, items }) => [name, { launches, items }]),
  );
  const rows = (measurement.steps ?? measurement.kernels).map(({ name }) => name);
  const layout = { lanes, sectorBytes, lineBytes, banks };
  const budget = loopLimitOf(device) ?? LOOP_BUDGET;
  let kernel = 'the job';
  const outcome = await client.call(
    'countJob',
    { ...job, plan, sitePlans, layout, budget, sizes, rows },
    {
      signal,
      activity: () => `counting what ${kernel} does`,
      timeout: timeoutOf(task.request),
      renewOnProgress: true,
      onProgress: (name) => (kernel = name),
    },
  );
  const found = findingsOf(wordings, outcome);
  const faults = found.problems.filter(({ kind }) => kind !== 'timeout');
  task.problems.push(...faults.map(asWarning));

  const steps = outcome.steps.map((step) => ({
    ...step,
    program: made[sitePlans.findIndex(({ kernels }) => kernels.includes(step.kernel))]!.sites,
  }));
  const cutShort = found.leftOut.length > 0 || faults.length < found.problems.length;
  return {
    steps,
    isWhole:
      !cutShort && !outcome.gated.length && made.every(({ sites }) => !sites.subject.unseen.length),
    notes: [...leftOut, ...(cutShort ? [CUT_SHORT] : []), ...assumptionsOf(steps, outcome.gated)],
  };
}
