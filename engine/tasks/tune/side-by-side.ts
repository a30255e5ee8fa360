import { deviceLabel } from '../../../shared/compare/wording';
import { distinctProblems, type Problem } from '../../../shared/problem';
import type { Trial, TuneProgress, TuneReport } from '../../../shared/tune/model';
import type { DeviceGroup } from './device-groups';

type Listener = (progress: TuneProgress) => void;

/** Passes on the progress of one search at a time: the first that has not ended. */
class ProgressQueue {
  private shown = 0;
  private readonly held: { trials: Trial[]; last?: TuneProgress; ended?: boolean }[];

  constructor(
    private readonly groups: readonly DeviceGroup[],
    private readonly listener?: Listener,
  ) {
    this.held = groups.map(() => ({ trials: [] }));
  }

  add(index: number, progress: TuneProgress): void {
    const own = this.held[index]!;
    own.last = progress;
    for (const trial of progress.trials) own.trials.push(trial);
    if (index === this.shown) this.flush();
  }

  end(index: number): void {
    this.held[index]!.ended = true;
    if (index !== this.shown) return;
    this.shown = this.held.findIndex(({ ended }) => !ended);
    this.flush();
  }

  private flush(): void {
    const { last, trials } = this.held[this.shown] ?? {};
    const device = this.groups.length > 1 ? this.groups[this.shown]?.device : undefined;
    if (last) this.listener?.({ ...last, trials: trials!.splice(0), ...(device && { device }) });
  }
}

/** A problem that not all searches have names its device. */
function joinReports([first, ...others]: readonly TuneReport[]): TuneReport {
  if (!others.length) return first!;
  const all = [first!, ...others];
  const isCommon = ({ message }: Problem) =>
    all.every(({ problems }) => problems.some((found) => found.message === message));
  const problems = all.flatMap(({ problems, device }) =>
    problems.map((found) =>
      isCommon(found) || !device
        ? found
        : { ...found, message: `${deviceLabel(device)}: ${found.message}` },
    ),
  );
  return {
    ...first!,
    status: all.every(({ status }) => status === 'ok') ? 'ok' : 'failed',
    ...(all.some(({ stopped }) => stopped) && { stopped: true }),
    problems: distinctProblems(problems),
    others,
  };
}

/** A search for each group, all at once. Those that share a machine would disturb each other's times, and take turns. */
export async function searchSideBySide(
  groups: readonly DeviceGroup[],
  search: (group: DeviceGroup, onProgress: Listener) => Promise<TuneReport>,
  onProgress?: Listener,
): Promise<TuneReport> {
  const progress = new ProgressQueue(groups, onProgress);
  const lastOn = new Map<string | undefined, Promise<unknown>>();
  const reports = groups.map((group, index) => {
    const hosts = group.members().map(({ host }) => host);
    const report = Promise.all(hosts.map((host) => lastOn.get(host)))
      .then(() => search(group, (news) => progress.add(index, news)))
      .finally(() => progress.end(index));
    for (const host of hosts) lastOn.set(host, report);
    return report;
  });
  return joinReports(await Promise.all(reports));
}
