import * as z from 'zod';
import { channel } from './channel';

export const exportChannels = {
  /** Shows the Open dialog for a folder, starting beside the job. `null` if the user cancels. */
  'export.chooseFolder': channel<string | null>()(z.strictObject({ file: z.string().min(1) })),
};
