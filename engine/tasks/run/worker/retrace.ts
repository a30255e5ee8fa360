import { NDRange } from '../../../../native-bridge';
import type { JobPath } from '../../../../shared/problem';
import type { Trace } from '../../../../shared/trace/model';
import type { Overrun } from '../../../guards/model';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';

export interface RetraceProgress {
  /** The step that is about to launch; `null` while several may be at work together. */
  readonly launching?: JobPath | null;
  /** The last launch was the first to make these. */
  readonly overruns?: readonly Overrun[];
  readonly events?: Trace;
}

class Found extends Error {}

/**
 * Runs a job one launch at a time, to find which crashes or writes to a guard band. It ends early
 * once it has seen writes to as many bands as `enough`.
 */
export function retrace(
  request: ExecuteRequest & { enough?: number },
  report: (progress: RetraceProgress) => void,
): void {
  using execution = new Execution(request, (events) => report({ events }));
  const { recorder, buffers } = execution;
  const all = buffers.guards?.bands ?? [];
  let intact = all;
  /** Of each device memory at the last launch, since a swap changes them. */
  let names = new Map<unknown, string>();
  let alone = true;

  function settle(): void {
    recorder.drain();
    const hits = buffers.guards?.inspect(intact);
    if (!hits?.size) return;
    intact = intact.filter((band) => !hits.has(band));
    const overruns = [...hits].map(([{ memory }, overrun]) => ({
      ...overrun,
      buffer: names.get(memory)!,
    }));
    report({ overruns });
    if (all.length - intact.length === request.enough) throw new Found();
  }

  execution.launcher = ({ kernel, global, local, offset, context }) => {
    // Behind an open user event, a wait would never end.
    if (!recorder.gated) settle();
    report({ launching: alone || !recorder.gated ? context.path : null });
    alone = false;
    const wholes = buffers.slots.filter(({ view }) => !view);
    names = new Map(wholes.map(({ memory, name }) => [memory, name]));
    return (queue, options) => queue.launch(kernel, new NDRange(global, local, offset), options);
  };
  try {
    execution.upload();
    execution.runSteps();
    settle();
  } catch (error) {
    if (!(error instanceof Found)) throw error;
  }
}
