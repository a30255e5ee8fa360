import { DEFAULT_QUEUE, type CommandKeys } from '../../../shared/job/schema';
import { at } from '../../../shared/problem';
import type { Command } from '../../../shared/trace/model';
import type { RecordedEvent, CommandSite } from '../job/recorder';
import type { StepContext, Enqueue } from './step';

/** A step's way to its queue: it adds the wait list, and records the event under the step's id. */
export interface Enqueuer {
  site(command: Omit<Command, 'type' | 'queue' | 'path'>): CommandSite;
  issue(site: CommandSite, enqueue: Enqueue): RecordedEvent;
}

export function compileEnqueuer(
  { id, after, queue: name = DEFAULT_QUEUE }: CommandKeys,
  { execution: { queues, recorder, events }, path }: StepContext,
): Enqueuer {
  const queue = at([...path, 'queue'], () => queues.get(name));
  const ids = [...new Set(after)];

  const issueAfter: Enqueuer['issue'] = (site, enqueue) => {
    const awaited = events.of(ids);
    // OpenCL lets a command wait for another queue's only once that queue is flushed.
    for (const other of awaited)
      if (other.queue && other.queue !== queue) queues.flush(other.queue);
    const event = enqueue(queue, { after: awaited.map(({ recorded }) => recorded.event) });
    const indices = awaited.map(({ recorded }) => recorded.index);
    return recorder.record(site, event, indices);
  };

  return {
    site: (command) => recorder.site({ ...command, path }, name),
    issue(site, enqueue) {
      recorder.enqueuing();
      const recorded = ids.length
        ? issueAfter(site, enqueue)
        : recorder.record(site, enqueue(queue, undefined));
      if (id !== undefined) events.set(id, recorded, queue);
      return recorded;
    },
  };
}

/** The action of a step whose command is the same at every pass. */
export function compileFixed(
  step: CommandKeys,
  label: string,
  context: StepContext,
  enqueue: Enqueue,
) {
  const enqueuer = compileEnqueuer(step, context);
  const site = enqueuer.site({ label });
  return () => void enqueuer.issue(site, enqueue);
}
