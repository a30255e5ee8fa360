import type { KernelInfo } from '../../../shared/kernel';
import { volumeOf } from '../../../shared/sizes';
import type { LaunchedStep } from '../../guards/model';
import { useFittingLocal } from '../../rules/fit';
import type { LaunchFacts } from '../../rules/model';
import { localMemoryOf } from '../../rules/resources';
import type { Slot } from './buffer';
import type { RecordedEvent, Recorder } from './recorder';

/** Small enough for any private arrays that a CPU driver's stack can hold at all. */
const SAFE_GROUP = 64;

export interface LoggedStep {
  readonly step: LaunchedStep;
  readonly info: KernelInfo;
  /** Of a work-group of its first launch. */
  readonly localBytes: number;
  /** For each argument, the buffer that it names. */
  readonly slots: readonly (Slot | undefined)[];
  /** Its first launch and its latest, once they are enqueued. */
  first?: RecordedEvent;
  last?: RecordedEvent;
}

function smallerGroup(launch: LaunchFacts) {
  const { local = [], kernel, device } = launch;
  const onStack = device.types.includes('cpu') && !device.simulator;
  if (!onStack || kernel.requiredWorkGroupSize || volumeOf(local) <= SAFE_GROUP) return undefined;
  return useFittingLocal(launch, SAFE_GROUP);
}

/** Follows which steps have launched, so that a fault that ends the worker can be put down to one. */
export class LaunchLog {
  readonly steps: LoggedStep[] = [];
  /** Called before a step's first launch, and when `unfinished` narrows or widens. */
  onChange: ((added?: LaunchedStep) => void) | undefined;
  private followed = 0;
  private finished = 0;
  /** While `follow` waits: for that step's first launch, or for all that comes before it. */
  private awaited: 'launch' | 'earlier' | undefined;

  constructor(private readonly recorder: Recorder) {}

  begin(launch: LaunchFacts, slots: LoggedStep['slots']): LoggedStep {
    const { kernel: info, path, global, local } = launch;
    const buffers = slots.flatMap((slot) => (slot ? [slot.name, slot.view?.of ?? []].flat() : []));
    const step = {
      kernel: info.name,
      path,
      global,
      local,
      buffers,
      smallerGroup: smallerGroup(launch),
    };
    const logged = { step, info, slots, localBytes: localMemoryOf(launch) };
    this.steps.push(logged);
    this.onChange?.(step);
    return logged;
  }

  /** The indices of the steps that the device may be at. */
  get unfinished(): readonly [from: number, to: number] {
    if (this.awaited === 'launch') return [this.followed, this.followed + 1];
    const outermost = this.steps.at(-1)?.step.path[1];
    const isOver = ({ step: { path }, last }: LoggedStep) =>
      !(path.length > 2 && path[1] === outermost) && last && last.index < this.recorder.sent;
    while (this.finished < this.steps.length && isOver(this.steps[this.finished]!)) this.finished++;
    return [this.finished, this.awaited ? this.followed : this.steps.length];
  }

  /**
   * Waits for each step's first launch in turn, so that one that never ends is known. Call it only
   * when the host would wait for them anyway, and the device is held up by nothing.
   */
  follow(): void {
    for (; this.followed < this.steps.length; this.followed++) {
      const { first } = this.steps[this.followed]!;
      if (!first || first.index < this.recorder.sent) continue;
      if (first.index > this.recorder.sent) {
        this.await('earlier');
        this.recorder.reach(first.index);
      }
      this.await('launch');
      first.event.wait();
    }
    if (this.awaited) this.await(undefined);
  }

  private await(what: LaunchLog['awaited']): void {
    this.awaited = what;
    this.onChange?.();
  }
}
