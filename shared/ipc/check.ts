import { type CheckProgress, type CheckReport, checkRequestSchema } from '../check/model';
import { type CompareProgress, type CompareReport, compareRequestSchema } from '../compare/model';
import { channel } from './channel';

export const checkChannels = {
  'job.check': channel<CheckReport, CheckProgress>()(checkRequestSchema),
  'job.compare': channel<CompareReport, CompareProgress>()(compareRequestSchema),
};
