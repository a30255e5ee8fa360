import {
  progressText,
  type Peaks,
  type PeaksProgress,
  type PeaksReport,
  type PeaksRequest,
} from '../../../shared/peaks/model';
import { problemsOf, type Problem } from '../../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS, type TaskContext } from '../../../shared/task';
import { findDevice } from '../../pipeline/build';
import type { Engine } from '../../pipeline/engine';
import { Attempt } from '../../pipeline/task';
import { peaksPath, readPeaks, writePeaks } from './store';

const NOT_KEPT = 'No peaks are remembered for this device until that is put right.';

const warningsOf = (error: unknown): Problem[] =>
  problemsOf(error).map((problem) => ({ ...problem, severity: 'warning', hints: [NOT_KEPT] }));

/** Measures a device's peaks and remembers them. A stop or a failure keeps the earlier ones. */
export async function measurePeaks(
  engine: Engine,
  request: PeaksRequest,
  { signal, onProgress }: TaskContext<PeaksProgress> = {},
): Promise<PeaksReport> {
  const attempt = new Attempt();
  let peaks: Peaks | undefined;
  let savedIn: string | undefined;
  let measuring: PeaksProgress['measuring'];

  const report = await attempt.report(async () => {
    const device = (attempt.device = await findDevice(engine, request, undefined, signal));
    // In a lane of its own, so that Stop does not cost the last run's results.
    const worker = engine.worker(device, 'peaks');
    onProgress?.({ figures: {} });
    const measured = await worker.call(
      'peaks',
      { device },
      {
        signal,
        activity: () => `measuring peaks (${progressText({ measuring })})`,
        timeout: request.timeout ?? DEFAULT_TIMEOUT_SECONDS,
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
    await writePeaks(path, device, peaks).then(
      () => (savedIn = path),
      (error) => attempt.problems.push(...warningsOf(error)),
    );
  });
  return { ...report, peaks, savedIn };
}

/** What was last measured on a device, if anything. A file that can't be used is a warning. */
export async function rememberedPeaks(engine: Engine, request: PeaksRequest): Promise<PeaksReport> {
  const attempt = new Attempt();
  let found: Pick<PeaksReport, 'peaks' | 'savedIn'> = {};
  const report = await attempt.report(async () => {
    engine.hosts.refuseIfFailed(request.deviceKey);
    const device = (attempt.device = await findDevice(engine, request));
    const path = peaksPath(engine.dataFolder, device);
    await readPeaks(path).then(
      (peaks) => (found = peaks ? { peaks, savedIn: path } : {}),
      (error) => attempt.problems.push(...warningsOf(error)),
    );
  });
  return { ...report, ...found };
}
