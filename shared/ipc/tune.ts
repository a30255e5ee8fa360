import * as z from 'zod';
import { jobRequestSchema } from '../task';
import { type TuneProgress, type TuneReport, tuneRequestSchema } from '../tune/model';
import { channel } from './channel';

export const tuneChannels = {
  /** Searches nothing: the report has the space and the saved results that are still good. */
  'tune.plan': channel<TuneReport>()(jobRequestSchema),
  'tune.run': channel<TuneReport, TuneProgress>()(tuneRequestSchema),
  /** Shows the Save dialog for a report's `savedIn`. The path written, or `null` on Cancel. */
  'tune.export': channel<string | null>()(
    z.strictObject({ savedIn: z.string().min(1), format: z.enum(['csv', 't4']) }),
  ),
};
