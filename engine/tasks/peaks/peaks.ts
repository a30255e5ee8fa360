import {
  progressText,
  type Peaks,
  type PeaksProgress,
  type PeaksReport,
  type PeaksRequest,
} from '../../../shared/peaks/model';
import { whyKeep } from '../../../shared/peaks/noise';
import { problem, problemsOf, type Problem } from '../../../shared/problem';
import { timeoutOf, type TaskContext } from '../../../shared/task';
import { openDevice, Task, type Engine } from '../../pipeline';
import { peaksPath, readPeaks, writePeaks } from './store';
import type * as Methods from './worker/methods';

const NOT_KEPT = 'No peaks are remembered for this device until that is put right.';

const warningsOf = (error: unknown): Problem[] =>
  problemsOf(error).map((problem) => ({ ...problem, severity: 'warning', hints: [NOT_KEPT] }));

const keptWarning = (why: string): Problem =>
  problem('device', `${why}, as when other work shares the device. The earlier peaks are kept.`, {
    manual: 'peaks.md#noise',
    severity: 'warning',
    hints: ['Measure when it is idle. If the device has changed, replace them (--replace).'],
  });

/** Measures a device's peaks and remembers them. A stop, a failure or noise keeps the earlier ones. */
export async function measurePeaks(
  engine: Engine,
  request: PeaksRequest,
  { signal, onProgress }: TaskContext<PeaksProgress> = {},
): Promise<PeaksReport> {
  const task = new Task(engine, request, signal);
  let peaks: Peaks | undefined;
  let kept: Peaks | undefined;
  let savedIn: string | undefined;
  let measuring: PeaksProgress['measuring'];

  const report = await task.report(async () => {
    // In a role of its own, so that Stop does not cost the last run's results.
    const { device, worker } = await openDevice(task, { role: 'peaks' });
    onProgress?.({ figures: {} });
    const measured = await worker.typed<typeof Methods>().call(
      'peaks',
      { device },
      {
        signal,
        activity: () => `measuring peaks (${progressText({ measuring })})`,
        timeout: timeoutOf(request),
        renewOnProgress: true,
        onProgress(progress) {
          measuring = progress.measuring;
          onProgress?.(progress);
        },
      },
    );
    // An idle context holds on to a GPU's memory.
    worker.restart();
    const { driverVersion, computeUnits } = device;
    peaks = { measuredAt: new Date().toISOString(), driverVersion, computeUnits, ...measured };

    const path = peaksPath(engine.dataFolder, device);
    try {
      const earlier = await readPeaks(path);
      const why = earlier && !request.replace && !device.simulator && whyKeep(earlier, peaks);
      if (why) {
        kept = earlier;
        task.problems.push(keptWarning(why));
      } else {
        writePeaks(path, device, peaks);
        savedIn = path;
      }
    } catch (error) {
      task.problems.push(...warningsOf(error));
    }
  });
  return { ...report, peaks, kept, savedIn };
}

/** What was last measured on a device, if anything. A file that can't be used is a warning. */
export async function rememberedPeaks(engine: Engine, request: PeaksRequest): Promise<PeaksReport> {
  const task = new Task(engine, request);
  let found: Pick<PeaksReport, 'peaks' | 'savedIn'> = {};
  const report = await task.report(async () => {
    const { device } = await openDevice(task, { role: 'peaks', background: true });
    const path = peaksPath(engine.dataFolder, device);
    await readPeaks(path).then(
      (peaks) => (found = peaks ? { peaks, savedIn: path } : {}),
      (error) => task.problems.push(...warningsOf(error)),
    );
  });
  return { ...report, ...found };
}
