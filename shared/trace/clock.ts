import * as z from 'zod';
import { formatNumber } from '../format';

/** Where the times of a trace, a measurement or a device's peaks come from. */
export const timeSourceShape = {
  /** `host` where the driver's own times are unusable and the host's stand in. */
  clock: z.enum(['device', 'host']),
  /** What the driver's times were multiplied by, where its clock does not count nanoseconds. */
  clockScale: z.number().positive().optional(),
};
export type TimeSource = Readonly<z.infer<z.ZodObject<typeof timeSourceShape>>>;

export const correctionNote = ({ clockScale }: TimeSource): string | false =>
  !!clockScale &&
  `Held against the host's, this driver's clock counts in units of ${formatNumber(clockScale)} ns, not 1 ns. These times are corrected for that.`;
