import { deviceLabel } from '../../../shared/compare/wording';
import type { ListedDevice } from '../../../shared/device/model';
import type { HostChange } from '../../../shared/host';
import {
  asWarning,
  distinctProblems,
  ProblemError,
  problemsOf,
  type Problem,
} from '../../../shared/problem';
import type { DeviceShare } from '../../../shared/tune/devices';
import type { TuneRequest } from '../../../shared/tune/model';
import type { Task } from '../../pipeline';
import type { Attachment } from '../../supervisor/host';
import { DeviceLock } from './device-lock';
import { Station } from './station';
import type { SearchContext } from './trial-runner';

/** A device's part in a search. It may have several stations, one after the other. */
interface Member {
  readonly device: ListedDevice;
  trials: number;
  /** Absent while its host connects, or if that failed. */
  station?: Station;
  refusal?: ProblemError;
}

const failureOf = ({ station, refusal }: Member) => station?.failure ?? refusal;

/** The devices of one search. Each joins once its host is connected, and leaves if that is lost. */
export class Stations {
  private readonly members = new Map<string, Member>();
  private readonly locks = new Map<string, DeviceLock>();
  private readonly earlierFailures: { device: ListedDevice; failure: ProblemError }[] = [];
  private ended = false;

  private readonly onHostChange = ({ name, state, listing }: HostChange) => {
    if (state === 'connected' || listing) this.recruit(({ host }) => host === name);
  };

  constructor(
    private readonly task: Task<TuneRequest>,
    private readonly context: SearchContext,
    private readonly onChange: () => void,
  ) {
    task.engine.hosts.listeners.add(this.onHostChange);
    this.recruit(() => true);
  }

  get open(): Station[] {
    return [...this.members.values()].flatMap(({ station }) => (station?.open ? station : []));
  }

  /** Why the search can't go on, once no device is left and none is about to come. */
  get exhausted(): ProblemError | undefined {
    const failures = [...this.members.values()].map(failureOf);
    return failures.every(Boolean) ? failures[0] : undefined;
  }

  countTrial({ key }: ListedDevice): void {
    this.members.get(key)!.trials++;
  }

  /** `judge` measured the finalists. */
  shares(judge: Station | undefined): DeviceShare[] {
    return [...this.members.values()].map((member) => {
      const { name, ordinal, host, key } = member.device;
      const finalists = key === judge?.device.key;
      const problem = failureOf(member)?.problems[0];
      return { name, ordinal, host, trials: member.trials, finalists, problem };
    });
  }

  /** One for each cause that a device left for, other than what ended the search. */
  warnings(fatal: readonly Problem[]): Problem[] {
    const present = [...this.members.values()].map((m) => ({ ...m, failure: failureOf(m) }));
    const all = [...this.earlierFailures, ...present].flatMap(({ device, failure }) => {
      const cause = failure?.problems[0];
      if (!cause || fatal.some(({ message }) => message === cause.message)) return [];
      const named = device.host && cause.message.includes(device.host);
      const lead = named ? '' : `${deviceLabel(device)}: `;
      const message = `${lead}${cause.message} The search went on without it.`;
      return asWarning({ ...cause, message });
    });
    return distinctProblems(all);
  }

  end(): void {
    this.ended = true;
    this.task.engine.hosts.listeners.delete(this.onHostChange);
    for (const station of this.open) station.end();
  }

  private recruit(wanted: (device: ListedDevice) => boolean): void {
    for (const device of this.context.plan.group.members().filter(wanted)) {
      const known = this.members.get(device.key);
      const failure = known && failureOf(known);
      if (known && !failure) continue;
      if (failure) this.earlierFailures.push({ device, failure });
      const member = { device, trials: known?.trials ?? 0 };
      this.members.set(device.key, member);
      void this.admit(member);
    }
  }

  private async admit(member: Member): Promise<void> {
    const { task, context } = this;
    const { device } = member;
    try {
      const attachment = await task.engine.host(device).attach();
      if (this.ended) return;
      const lock = this.lockFor(device, attachment);
      member.station = new Station(task, device, attachment, lock, context);
    } catch (error) {
      member.refusal = new ProblemError(problemsOf(error));
    }
    this.onChange();
  }

  /** Two devices that are the same processor must not be timed at once. */
  private lockFor({ types, ordinal }: ListedDevice, { machine, gpus }: Attachment): DeviceLock {
    const key = JSON.stringify(types.includes('cpu') ? [machine] : [machine, gpus, ordinal]);
    if (!this.locks.has(key)) this.locks.set(key, new DeviceLock());
    return this.locks.get(key)!;
  }
}
