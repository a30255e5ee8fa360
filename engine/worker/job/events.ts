import type { Releasable, Queue } from '../../../native-bridge';
import { hold, letGo, type RecordedEvent } from './recorder';

/** The newest command of each step that has an id. */
export class StepEvents implements Releasable {
  private readonly newest = new Map<string, { recorded: RecordedEvent; queue?: Queue }>();

  set(id: string, recorded: RecordedEvent, queue?: Queue): void {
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
