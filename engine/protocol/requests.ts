import type { ListedDevice } from '../../shared/device/model';
import type { Job } from '../../shared/job/schema';

export type DeviceRef = Pick<ListedDevice, 'platform' | 'name' | 'ordinal'>;

/** A program complete in itself: the worker reads none of the user's sources. */
export interface ProgramSource {
  readonly text: string;
  /** The text of each included file, under the name that the includes now use. */
  readonly headers: Readonly<Record<string, string>>;
  readonly options: readonly string[];
}

export interface BuildRequest {
  readonly device: DeviceRef;
  readonly source: ProgramSource;
}

export interface ExecuteRequest extends BuildRequest {
  readonly job: Job;
  readonly params: Readonly<Record<string, number>>;
  /** The only kernel to launch. */
  readonly kernel?: string;
}
