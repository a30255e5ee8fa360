import { rmSync } from 'node:fs';
import type { DeviceDescription } from '../../../../shared/device/model';
import { asWarning, problemsOf, type Problem } from '../../../../shared/problem';
import { findingsOf } from '../../../../shared/trace/findings';
import { writeTraceFile } from '../../trace/files/write';
import type { Digest, SeenLaunch } from '../log/model';
import { LogReader } from '../log/reader';
import { logsIn } from '../log/records';

interface DigestRequest {
  /** Holds the logs, which are removed. */
  readonly folder: string;
  /** The file to write the timeline to. */
  readonly trace: string;
  /** Those of this machine, for what the findings need to know. */
  readonly devices: readonly Pick<DeviceDescription, 'name' | 'computeUnits'>[];
  /** Leaves out launches of a kernel and build that an earlier one stands for. */
  readonly firstsOnly: boolean;
}

/** A build from a binary that the application made itself is no new build. */
function distinct({ chosen, programs }: LogReader): SeenLaunch[] {
  const firsts = new Map<string, SeenLaunch>();
  for (const launch of chosen.values()) {
    const key = `${programs.identityOf(launch.kernel.build)} ${launch.kernel.name}`;
    if (!firsts.has(key)) firsts.set(key, launch);
  }
  return [...firsts.values()];
}

/** Turns the logs into a trace file, and gives all else that they hold. `unwritten` says why not. */
export function digestLogs(request: DigestRequest): Digest & { unwritten: readonly Problem[] } {
  const logs = logsIn(request.folder);
  const reader = new LogReader(logs.length > 1);
  for (const { path } of logs) {
    reader.read(path);
    // On a full disk, the trace needs its room.
    rmSync(path, { force: true });
  }
  const { timeline, objects, programs } = reader;
  const devices = [...objects.devices]
    .sort(([a], [b]) => (reader.commandsOn.get(b) ?? 0) - (reader.commandsOn.get(a) ?? 0))
    .map(([, device]) => device);
  const names = [...new Set(devices.map(({ name }) => name))];
  const { computeUnits } = request.devices.find(({ name }) => `${names}` === name) ?? {};
  const trace = timeline.finish();
  let unwritten: readonly Problem[] = [];
  try {
    const origin = { subject: [...reader.names].join(', '), device: names.join(', ') || undefined };
    if (trace.host!.command.length)
      writeTraceFile(request.trace, { trace, ...origin, computeUnits });
  } catch (error) {
    unwritten = problemsOf(error).map(asWarning);
  }

  const chosen = request.firstsOnly ? distinct(reader) : [...reader.chosen.values()];
  const failures = [...reader.failures.values()];
  const builds = new Set([
    ...chosen.map(({ kernel }) => kernel.build),
    ...failures.flatMap(({ kernel, build }) => kernel?.build ?? build ?? []),
  ]);
  return {
    ...{ devices, chosen, failures, unwritten },
    processes: logs.length,
    commands: timeline.length,
    leftOut: timeline.leftOut,
    kernels: [...reader.figures.values()]
      .map((figures) => ({ ...figures, untimed: figures.untimed || undefined }))
      .sort((a, b) => b.totalNs - a.totalNs),
    builds: Object.fromEntries([...builds].map((id) => [id, programs.describe(id)])),
    leaks: objects.leaks(),
    rebuilt: programs.rebuilt(),
    unfinished: reader.unfinished,
    extensions: [...reader.extensions],
    notReplaced: [...reader.notReplaced],
    findings: findingsOf(trace, computeUnits),
  };
}
