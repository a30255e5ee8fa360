import * as z from 'zod';
import type { ListedDevice } from '../device/model';
import { plural } from '../format';
import type { Problem } from '../problem';

/** The devices to search on, beside the request's own. */
export const tuneDevicesSchema = z.object({
  /** Those of every host that the user has connected. */
  allHosts: z.boolean().optional(),
  /** Every device that the filter accepts. Otherwise each machine's best, and their equals. */
  eachDevice: z.boolean().optional(),
});
export type TuneDevices = z.infer<typeof tuneDevicesSchema>;

/** What one device did for a search, in its last sitting. */
export interface DeviceShare extends Pick<ListedDevice, 'name' | 'ordinal' | 'host'> {
  readonly trials: number;
  /** The finalists were measured on it. */
  readonly finalists: boolean;
  /** Why it left the search. */
  readonly problem?: Problem;
}

/** `on 3 devices`. Nothing for one. */
export const spreadText = (devices = 1): string | undefined =>
  devices > 1 ? `on ${plural(devices, 'device')}` : undefined;
