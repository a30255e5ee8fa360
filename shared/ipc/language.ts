import * as z from 'zod';
import type { ProgramFiles } from '../language/model';
import { jobRequestSchema } from '../task';
import { channel } from './channel';

export const languageChannels = {
  'language.program': channel<ProgramFiles>()(jobRequestSchema),
  /** The text of the nearest `.clang-format` at or above a source, or `null`. */
  'language.style': channel<string | null>()(z.strictObject({ path: z.string().min(1) })),
  /** Shows the Save dialog and writes. Gives the path, or `null` if the user cancels. */
  'assembly.save': channel<string | null>()(
    z.strictObject({ suggested: z.string().min(1), binary: z.instanceof(Uint8Array) }),
  ),
};
