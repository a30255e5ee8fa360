import * as z from 'zod';
import { deviceNoteSchema } from '../bench/baseline';
import { measurementSchema } from '../bench/model';
import type { History, Restoration, Version } from '../history/model';
import { jobRequestSchema } from '../task';
import { channel } from './channel';

const job = z.strictObject({ file: z.string().min(1) });
const id = z.int().positive();

export const benchChannels = {
  /** Shows the Save dialog. The path written, or `null` on Cancel. */
  'bench.saveBaseline': channel<string | null>()(
    job.extend({ measurement: measurementSchema, device: deviceNoteSchema }),
  ),
  'history.list': channel<History>()(job),
  'history.version': channel<Version>()(job.extend({ id })),
  /** The present texts of the files that an entry has. */
  'history.present': channel<Version>()(jobRequestSchema.extend({ id })),
  'history.pin': channel<void>()(job.extend({ id: id.optional() })),
  'history.remove': channel<void>()(job.extend({ ids: z.array(id) })),
  /** Writes none of the user's files: the window puts the texts into its editor. */
  'history.restore': channel<Restoration>()(jobRequestSchema.extend({ id })),
};
