import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { SavedData } from '../../../shared/data/model';
import type { BufferRef } from '../../../shared/results/model';
import type { TaskContext } from '../../../shared/task';
import type { Engine } from '../../pipeline';
import { saveResult } from './results';

/** Saves a buffer beside its job, for the job to expect. No file is replaced, so that the job can go back. */
export function saveAsExpected(
  engine: Engine,
  { job, ...ref }: BufferRef & { job: string },
  context?: TaskContext,
): Promise<SavedData> {
  const name = basename(job).replace(/(\.clwb)?\.jsonc?$/i, '');
  const stem = join(dirname(job), `${name}.${ref.buffer.replace(/\W/g, '_')}.expected`);
  let path = `${stem}.npy`;
  for (let number = 2; existsSync(path); number++) path = `${stem}-${number}.npy`;
  return saveResult(engine, { ...ref, path }, context);
}
