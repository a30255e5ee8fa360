import * as z from 'zod';
import type { HostStatus } from '../host';
import { channel } from './channel';

const name = z.string();

export const hostChannels = {
  /** Resolves once its devices are listed, or it has failed. The `host` event tells the rest. */
  'hosts.connect': channel<HostStatus>()(z.strictObject({ name, rescan: z.boolean() })),
  'hosts.disconnect': channel<void>()(z.strictObject({ name })),
};
