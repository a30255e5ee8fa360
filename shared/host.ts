import type { DeviceListing } from './device/model';
import { formatBytes } from './format';
import type { Problem } from './problem';

export interface RemoteSystem {
  /** As Node names them: `linux`, `x64`. */
  readonly platform: string;
  readonly arch: string;
  readonly node: string;
  /** Holds the worker and the data files. */
  readonly cache: string;
  /** Of Slurm. `gpus` are the numbers of those granted, on that node. */
  readonly allocation?: { readonly job: string; readonly node: string; readonly gpus?: string };
}

/** A job that waits in Slurm's queue. */
export interface QueueWait {
  readonly job: string;
  /** By `Date.now()`. */
  readonly since: number;
  /** Slurm's word for why, such as `Priority`. */
  readonly reason?: string;
  /** When Slurm expects it to start, in the cluster's time. */
  readonly start?: string;
}

/** A file on its way to or from a host. Sizes are in bytes. */
export interface Transfer {
  readonly direction: 'to' | 'from';
  readonly name: string;
  readonly done: number;
  readonly total: number;
}

export interface HostStatus {
  /** `lost` had a connection, and `failed` got none. `released` has given its allocation back. */
  readonly state: 'connecting' | 'queued' | 'connected' | 'lost' | 'failed' | 'released';
  readonly queue?: QueueWait;
  readonly problem?: Problem;
  readonly system?: RemoteSystem;
  readonly transfer?: Transfer;
  /** Outlasts a connection, so that a chosen device is still there for the run that reconnects. */
  readonly listing?: DeviceListing;
}

/** What has changed of one host. A field that is present and undefined is cleared. */
export interface HostChange extends Partial<HostStatus> {
  readonly name: string;
}

/** `job 12, reason Priority, expected to start 2030-01-31 14:05` */
export const queueText = ({ job, reason, start }: QueueWait): string =>
  [
    `job ${job}`,
    reason && `reason ${reason}`,
    start && `expected to start ${start.replace(/T(\d+:\d+):\d+$/, ' $1')}`,
  ]
    .filter(Boolean)
    .join(', ');

/** `Sending u.npy to gpu1: 12.0 MiB of 256 MiB` */
export const transferText = (host: string, { direction, name, done, total }: Transfer): string =>
  `${direction === 'to' ? 'Sending' : 'Fetching'} ${name} ${direction} ${host}: ` +
  `${formatBytes(done)} of ${formatBytes(total)}`;
