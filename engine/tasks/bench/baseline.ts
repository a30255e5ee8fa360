import { statSync } from 'node:fs';
import {
  parseBaseline,
  printBaseline,
  type Baseline,
  type DeviceNote,
} from '../../../shared/bench/baseline';
import type { Measurement } from '../../../shared/bench/model';
import { messageOf, fail } from '../../../shared/problem';
import { checkWritable, writeWhole } from '../../data/files';
import { Documents } from '../../source/documents';

export const readBaseline = (path: string): Baseline =>
  parseBaseline(new Documents().read(path), path);

/** Only a baseline is replaced by a baseline: a slip in the name must not cost the job file. */
export function checkBaselineTarget(path: string): void {
  checkWritable(path);
  try {
    if (statSync(path, { throwIfNoEntry: false })?.size) readBaseline(path);
  } catch (error) {
    fail('input', `${messageOf(error)} It was left as it is: delete it, or choose another name.`);
  }
}

export function saveBaseline(path: string, measurement: Measurement, device: DeviceNote): void {
  checkBaselineTarget(path);
  writeWhole(path, printBaseline(measurement, device));
}
