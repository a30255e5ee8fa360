import { type AnswerTo, type Query, querySchema } from '../results/queries';
import { channel } from './channel';

export const resultChannels = {
  /** Its progress is the share that is done. */
  'results.query': channel<AnswerTo<Query>, number>()(querySchema),
};
