import type { CommandOptions, Event, Queue, Releasable } from '../../../native-bridge';
import { type CommandKeys, DEFAULT_QUEUE } from '../../../shared/job/schema';
import { at } from '../../../shared/problem';
import type { Command } from '../../../shared/trace/model';
import { hold, letGo, type Recorded, type Site } from '../job/recorder';
import type { StepContext } from './step';

/** The newest command of each step that has an id. */
export class StepEvents implements Releasable {
  private readonly newest = new Map<string, { recorded: Recorded; queue?: Queue }>();

  set(id: string, recorded: Recorded, queue?: Queue): void {
    const last = this.newest.get(id);
    this.newest.set(id, { recorded: hold(recorded), queue });
    if (last) letGo(last.recorded);
  }

  /** Leaves out a step that has not run yet, such as a later one in a loop's first pass. */
  of(ids: readonly string[]) {
    return ids.flatMap((id) => this.newest.get(id) ?? []);
  }

  release(): void {
    for (const { recorded } of this.newest.values()) letGo(recorded);
    this.newest.clear();
  }
}

export type Enqueue = (queue: Queue, options: CommandOptions | undefined) => Event;

/** A step's way to its queue: it adds the wait list, and records the event under the step's id. */
export interface Issuer {
  site(command: Omit<Command, 'type' | 'queue' | 'path'>): Site;
  issue(site: Site, enqueue: Enqueue): Recorded;
}

export function compileIssuer(
  { id, after, queue: name = DEFAULT_QUEUE }: CommandKeys,
  { execution: { queues, recorder, events }, path }: StepContext,
): Issuer {
  const queue = at([...path, 'queue'], () => queues.get(name));
  const ids = [...new Set(after)];

  const issueAfter: Issuer['issue'] = (site, enqueue) => {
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
      const recorded = ids.length
        ? issueAfter(site, enqueue)
        : recorder.record(site, enqueue(queue, undefined));
      if (id !== undefined) events.set(id, recorded, queue);
      return recorded;
    },
  };
}
