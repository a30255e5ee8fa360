import * as z from 'zod';
import { DATA_FORMAT_NAMES } from '../data/formats';
import type { DataDescription, SavedData } from '../data/model';
import { bufferRefSchema } from '../results/model';
import { channel } from './channel';

export const dataChannels = {
  'data.describe': channel<DataDescription>()(z.strictObject({ path: z.string().min(1) })),
  /** Shows the Open dialog. `null` if the user cancels. */
  'data.choose': channel<DataDescription | null>()(z.undefined()),
  /** Shows the Save dialog, with `format` offered first. `null` if the user cancels. */
  'data.save': channel<SavedData | null>()(
    bufferRefSchema.extend({ format: z.enum(DATA_FORMAT_NAMES).optional() }),
  ),
};
