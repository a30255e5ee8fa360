import * as z from 'zod';
import type { DeviceListing } from '../device/model';
import { pageRequestSchema, type Page } from '../results/model';
import { querySchema, type Query, type AnswerTo } from '../results/queries';
import { channel } from './channel';

export const engineChannels = {
  'devices.list': channel<DeviceListing>()(z.strictObject({ rescan: z.boolean().optional() })),
  'results.page': channel<Page>()(pageRequestSchema),
  /** Its progress is the share that is done. */
  'results.query': channel<AnswerTo<Query>, number>()(querySchema),
};
