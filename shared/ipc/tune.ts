import * as z from 'zod';
import { channel } from './channel';

export const tuneChannels = {
  /** Shows the Save dialog for a report's `savedIn`. The path written, or `null` on Cancel. */
  'tune.export': channel<string | null>()(
    z.strictObject({ savedIn: z.string().min(1), format: z.enum(['csv', 't4']) }),
  ),
};
