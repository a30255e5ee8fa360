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
}

/** A file on its way to or from a host. Sizes are in bytes. */
export interface Transfer {
  readonly direction: 'to' | 'from';
  readonly name: string;
  readonly done: number;
  readonly total: number;
}

export interface HostStatus {
  /** `lost` had a connection, and `failed` got none. */
  readonly state: 'connecting' | 'connected' | 'lost' | 'failed';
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

/** `Sending u.npy to gpu1: 12.0 MiB of 256 MiB` */
export const transferText = (host: string, { direction, name, done, total }: Transfer): string =>
  `${direction === 'to' ? 'Sending' : 'Fetching'} ${name} ${direction} ${host}: ` +
  `${formatBytes(done)} of ${formatBytes(total)}`;
