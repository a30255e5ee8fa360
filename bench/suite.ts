import type { Engine } from '../engine';
import type { ListedDevice } from '../shared/device/model';

/** One measurement, beside what it is held against in the same run. */
export interface Row {
  readonly name: string;
  readonly figure: number;
  readonly unit: string;
  readonly baseline?: { readonly name: string; readonly figure: number };
  /** The target: a limit on the ratio to the baseline or, with no baseline, on the figure. */
  readonly atMost?: number;
  readonly atLeast?: number;
}

export interface BenchContext {
  readonly engine: Engine;
  /** The device that `--device` chose. */
  readonly device: ListedDevice;
  /** The folder of the bundles, such as clwb.cjs. */
  readonly dist: string;
}

/** What each file of bench/suites exports as `suite`. One named window-*.ts may open the app. */
export type Suite = (context: BenchContext) => Promise<Row[]>;

/** In milliseconds. */
export async function timed(action: () => unknown): Promise<number> {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

/** Names the device to `clwb`, or in a job. */
export const filterFor = ({ name, platform }: ListedDevice): string =>
  `name:"${name}" platform:"${platform}"`;
