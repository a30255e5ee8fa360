import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';
import { Engine, readPage, runJob } from '../engine';
import type { JobRequest, RunReport } from '../shared/task';
import { lanesOf } from '../shared/types/lanes';
import { SCALARS, viewOf } from '../shared/types/scalars';
import { driverEnvironment, type DriverName, type FakeDriver } from './drivers';
import { type Files, makeFolder, removeFolders } from './folders';

/** Writes `source` as kernel.cl with a job for it, and gives the job's path. */
export function writeJob(source: string, job: object, files: Files = {}): string {
  const whole = { version: 1, sources: ['kernel.cl'], ...job };
  const folder = makeFolder({ 'kernel.cl': source, 'job.clwb.json': whole, ...files });
  return join(folder, 'job.clwb.json');
}

/** One engine for a test file, which sees only the named drivers. */
export function useEngine(...drivers: (DriverName | FakeDriver)[]) {
  Object.assign(process.env, driverEnvironment(...drivers));
  const engine = new Engine({ workerScript: resolve('dist/worker.cjs') });
  afterAll(() => {
    engine.dispose();
    removeFolders();
  });
  return {
    engine,
    run: (source: string, job: object, request: Partial<JobRequest> = {}, files?: Files) =>
      runJob(engine, { file: writeJob(source, job, files), ...request }),

    /** Every scalar of a buffer in order, without padding. */
    async values(report: RunReport, buffer: string): Promise<(number | bigint)[]> {
      const info = report.buffers.find(({ name }) => name === buffer);
      if (!info) throw new Error(`No buffer ${buffer}: ${JSON.stringify(report.problems)}`);
      const request = { resultId: report.resultId!, buffer, start: 0, count: info.length };
      const view = viewOf((await readPage(engine, request)).bytes);
      const lanes = lanesOf(info.type);
      return Array.from({ length: info.length }).flatMap((_, i) =>
        lanes.map(({ scalar, offset }) => SCALARS[scalar].read(view, i * info.type.size + offset)),
      );
    },
  };
}
