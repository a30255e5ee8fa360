import type { CheckProgress, CheckReport, CheckRequest } from '../../../shared/check/model';
import { isError, ProblemError } from '../../../shared/problem';
import type { InspectReport, TaskContext } from '../../../shared/task';
import { joinTraces } from '../../../shared/trace/columns';
import { prepareJob, Task, type Engine } from '../../pipeline';
import { NativeCheck } from './native/native-check';
import { SimulatedCheck } from './simulated-check';

type Listener = (progress: CheckProgress) => void;

function reportOf(check: NativeCheck | SimulatedCheck, base: InspectReport) {
  const { workload, leftOut, resultId, pieces, sampled } = check;
  const problems = [...base.problems].sort((a, b) => Number(isError(b)) - Number(isError(a)));
  return { ...base, problems, workload, leftOut, sampled, resultId, trace: joinTraces(pieces) };
}

/** Where the request lets the simulator stand in, gives the sentences that say why it must. */
async function checkNatively(task: Task<CheckRequest>, onProgress: Listener) {
  const check = new NativeCheck(task, onProgress);
  const mayStandIn = task.request.native === 'preferred';
  let reasons: string[] | undefined;
  const report = await task.report(async () => {
    onProgress({ phase: 'building', native: true });
    const prepared = await prepareJob(task, { role: 'probes' }).catch((error: unknown) => {
      if (!mayStandIn || task.device || !(error instanceof ProblemError)) throw error;
    });
    // The simulator runs a job that has no device here, and says itself what is wrong with one.
    if (!prepared || (mayStandIn && prepared.device.simulator)) return void (reasons = []);
    try {
      await check.prepare(prepared);
    } catch (error) {
      if (!mayStandIn || !(error instanceof ProblemError)) throw error;
      const { message, hints = [] } = error.problems[0]!;
      return void (reasons = [`Not checked on the device. ${[message, ...hints].join(' ')}`]);
    }
    await check.run();
  });
  const printf = check.output.text('stdout');
  return reasons ?? { ...reportOf(check, report), native: true, kernels: [], printf };
}

async function checkInSimulator(task: Task<CheckRequest>, onProgress: Listener, reasons: string[]) {
  const check = new SimulatedCheck(task, onProgress);
  check.leftOut.push(...reasons);
  const report = await task.report(() => check.run());
  const { simulation, real } = check;
  const [kernels, printf] = [simulation?.kernels ?? [], simulation?.text('stdout') ?? ''];
  return { ...reportOf(check, report), native: false, limitsOf: real?.name, kernels, printf };
}

/** Reports a job's mistakes at their lines, from a run with probes on its device, or in Oclgrind. */
export async function checkJob(
  engine: Engine,
  request: CheckRequest,
  { signal, onProgress = () => {} }: TaskContext<CheckProgress> = {},
): Promise<CheckReport> {
  const task = () => new Task(engine, request, signal);
  const native = request.native ? await checkNatively(task(), onProgress) : [];
  const report = Array.isArray(native)
    ? await checkInSimulator(task(), onProgress, native)
    : native;
  return { ...report, quick: !!request.quick };
}
