import * as z from 'zod';
import { channel } from './channel';

export interface OpenedFile {
  /** Absolute. */
  readonly path: string;
  readonly text: string;
}

const path = z.string().min(1);

/** The window reaches only what the user opened: those files, their folders and their sources. */
export const fileChannels = {
  /** What to open at start: the files on the command line, else a copy of the first example. */
  'files.startup': channel<OpenedFile[]>()(z.undefined()),
  /** Shows the Open dialog. Empty if the user cancels. */
  'files.choose': channel<OpenedFile[]>()(z.undefined()),
  /** `null` if there is no such file. */
  'files.read': channel<OpenedFile | null>()(z.strictObject({ path })),
  'files.save': channel<void>()(z.strictObject({ path, text: z.string() })),
  /** Shows the Save dialog and writes. Gives the new path, or `null` if the user cancels. */
  'files.saveAs': channel<string | null>()(z.strictObject({ suggested: path, text: z.string() })),
};
