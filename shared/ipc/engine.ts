import * as z from 'zod';
import type { DeviceListing } from '../device/model';
import { type Page, pageRequestSchema } from '../results/model';
import { type InspectReport, jobRequestSchema, type RunProgress, type RunReport } from '../task';
import { channel } from './channel';

export const engineChannels = {
  'devices.list': channel<DeviceListing>()(z.strictObject({ rescan: z.boolean().optional() })),
  'job.inspect': channel<InspectReport>()(jobRequestSchema),
  'job.run': channel<RunReport, RunProgress>()(jobRequestSchema),
  'results.page': channel<Page>()(pageRequestSchema),
};
