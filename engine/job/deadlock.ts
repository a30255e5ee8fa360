import { awaitedBy, idOf } from '../../shared/job/dependencies';
import { readsBefore } from '../../shared/job/reads';
import {
  DEFAULT_QUEUE,
  definitionOf,
  type RepeatStep,
  type Step,
  type CommandKeys,
} from '../../shared/job/schema';
import { violation } from '../../shared/opencl/violation';
import { fail, type JobPath } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { didYouMean } from '../../shared/text/suggest';

/** What one user event holds back, from its creation until it is completed. */
interface Gate {
  readonly path: JobPath;
  /** The list that created it. */
  readonly list: readonly Step[];
  readonly ids: Set<string>;
  /** The queues that can't empty. */
  readonly busy: Set<string>;
  /** The queues in which no new command can start. */
  readonly stalled: Set<string>;
}

/** Follows the host through the steps, to see whether it can wait for what only it can release. */
class DeadlockFinder {
  private readonly gates = new Map<string, Gate>();

  constructor(private readonly isOutOfOrder: (queue: string) => boolean) {}

  list(steps: readonly Step[], base: JobPath): void {
    steps.forEach((step, i) => this.step(step, [...base, i], steps));
    for (const [id, { list, path }] of this.gates) {
      if (list !== steps) continue;
      const message = `User event ${quote(id)} is never completed. Add { "complete": ${quote(id)} } after it, in the same list of steps.`;
      fail('input', message, {
        path: [...path, 'userEvent'],
        manual: 'jobs.md#queues-and-dependencies',
      });
    }
  }

  private step(step: Step, path: JobPath, list: readonly Step[]): void {
    const [read] = this.gates.size ? readsBefore(step) : [];
    if (read) this.hostWaits([...path, read.key], ({ busy }) => busy.size > 0);
    if ('userEvent' in step) {
      const ids = new Set([step.userEvent]);
      this.gates.set(step.userEvent, { path, list, ids, busy: new Set(), stalled: new Set() });
    } else if ('complete' in step) {
      this.complete(step.complete, [...path, 'complete'], list);
    } else if ('repeat' in step) {
      this.repeat(step, path);
    } else if ('wait' in step) {
      this.hostWaits([...path, 'wait'], ({ ids }) => step.wait.some((id) => ids.has(id)));
    } else if ('finish' in step) {
      const { finish } = step;
      this.hostWaits([...path, 'finish'], ({ busy }) =>
        finish === true ? busy.size > 0 : busy.has(finish),
      );
    } else if ('queue' in definitionOf(step).schema.shape) {
      this.command(step, (step as CommandKeys).queue ?? DEFAULT_QUEUE, path);
    }
  }

  private command(step: Step, queue: string, path: JobPath): void {
    // Some drivers make a marker wait for its whole queue, whatever its wait list.
    const gathers = 'marker' in step || 'barrier' in step;
    const holds = ({ ids, busy, stalled }: Gate) =>
      (gathers ? busy : stalled).has(queue) || awaitedBy(step).some((id) => ids.has(id));
    if (definitionOf(step).blocks?.(step)) this.hostWaits(path, holds);
    const id = idOf(step);
    for (const gate of this.gates.values()) {
      if (!holds(gate)) continue;
      gate.busy.add(queue);
      if (id !== undefined) gate.ids.add(id);
      if ('barrier' in step || !this.isOutOfOrder(queue)) gate.stalled.add(queue);
    }
  }

  private complete(id: string, path: JobPath, list: readonly Step[]): void {
    const gate = this.gates.get(id);
    if (gate?.list === list) return void this.gates.delete(id);
    const message = gate
      ? `User event ${quote(id)} was created outside this repeat, and can be completed only once. Move this step out of it.`
      : `There is no user event ${quote(id)} left to complete here.${didYouMean(id, this.gates.keys())}`;
    violation('CL_INVALID_EVENT', message, { path, manual: 'jobs.md#queues-and-dependencies' });
  }

  /** A pass can hold back the next one, so go round until no more is held. */
  private repeat(step: RepeatStep, path: JobPath): void {
    for (let before = -1; before !== this.held();) {
      before = this.held();
      this.list(step.steps, [...path, 'steps']);
    }
    if (step.until !== undefined) this.hostWaits([...path, 'until'], ({ busy }) => busy.size > 0);
  }

  private held(): number {
    return [...this.gates.values()].reduce(
      (sum, { ids, busy, stalled }) => sum + ids.size + busy.size + stalled.size,
      0,
    );
  }

  private hostWaits(path: JobPath, isHeldBy: (gate: Gate) => boolean): void {
    for (const [id, gate] of this.gates) {
      if (!isHeldBy(gate)) continue;
      const message = `This would wait for ever: the host stops here for work that user event ${quote(id)} holds back, and so never completes it. Move { "complete": ${quote(id)} } before this.`;
      fail('input', message, { path });
    }
  }
}

/** Refuses a user event that is not completed exactly once, and any wait that could never end. */
export function checkUserEvents(
  steps: readonly Step[],
  isOutOfOrder: (queue: string) => boolean,
): void {
  new DeadlockFinder(isOutOfOrder).list(steps, ['steps']);
}
