import * as z from 'zod';
import { type OpenProgress, recordingSchema, type TraceOrigin } from '../trace/file';
import { channel } from './channel';

const onePath = z.strictObject({ path: z.string().min(1) });

export const traceChannels = {
  /** Whether the file begins as a trace does. */
  'trace.sniff': channel<boolean>()(onePath),
  'trace.open': channel<TraceOrigin, OpenProgress>()(onePath),
  /** Shows the Open dialog. `null` if the user cancels. */
  'trace.choose': channel<string | null>()(z.undefined()),
  /** Shows the Save dialog. `null` if the user cancels. */
  'trace.chooseTarget': channel<string | null>()(
    z.strictObject({ name: z.string(), format: z.enum(['chrome', 'csv']) }),
  ),
  'trace.save': channel<number>()(onePath.extend({ recording: recordingSchema })),
};
