import * as z from 'zod';
import { channel } from './channel';

export interface OpenedFile {
  /** Absolute. */
  readonly path: string;
  readonly text: string;
  /** The file is not UTF-8, so the text has U+FFFD for some of its bytes. */
  readonly lossy?: boolean;
}

/**
 * Nothing is written on `conflict` (the file is not `base`), nor on `lossy` (the file is not
 * UTF-8, and `convert` is not set).
 */
export type SaveOutcome = 'saved' | 'conflict' | 'lossy';

export interface Entry {
  readonly path: string;
  readonly folder: boolean;
}

export interface Listing {
  readonly entries: readonly Entry[];
  /** There are more than the limit. */
  readonly cut: boolean;
}

export interface Example {
  /** The name of its folder. */
  readonly name: string;
  readonly title: string;
  readonly summary: string;
}

export interface Startup {
  /** Where documents with no name pretend to be. Nothing is written there. */
  readonly scratch: string;
  /** The page before this one crashed. */
  readonly crashed: boolean;
}

const path = z.string().min(1);
const onePath = z.strictObject({ path });

const saveRequest = z.strictObject({
  path,
  text: z.string(),
  /** The text that the file is believed to hold. */
  base: z.string().optional(),
  /** The file whose line ends and byte-order mark to keep, if not `path` itself. */
  like: path.optional(),
  /** The user agrees that a file in another encoding becomes UTF-8. */
  convert: z.boolean().optional(),
});
export type SaveRequest = z.infer<typeof saveRequest>;

/** The window reaches only what the user opened: those files, their folders and their sources. */
export const fileChannels = {
  'files.startup': channel<Startup>()(z.undefined()),
  /** What a command line or the system has asked to open since the last call. */
  'files.requested': channel<string[]>()(z.undefined()),
  /** Shows the Open dialog. Empty if the user cancels. */
  'files.choose': channel<string[]>()(z.enum(['files', 'folder']).optional()),
  /** Shows the Save dialog. `null` if the user cancels. */
  'files.chooseTarget': channel<string | null>()(z.strictObject({ suggested: path })),
  'files.isFolder': channel<boolean>()(onePath),
  /** `null` if there is no such file. */
  'files.read': channel<OpenedFile | null>()(onePath),
  'files.save': channel<SaveOutcome>()(saveRequest),
  /** The files and folders for which to send `changed`, in place of those before. */
  'files.watch': channel<void>()(z.array(path)),
  /** A folder's entries, or with `deep` all the files below it. */
  'files.list': channel<Listing>()(z.strictObject({ path, deep: z.boolean().optional() })),
  'files.create': channel<void>()(z.strictObject({ path, folder: z.boolean() })),
  'files.rename': channel<void>()(z.strictObject({ from: path, to: path })),
  'files.trash': channel<void>()(onePath),
  'files.showInFolder': channel<void>()(onePath),
  'examples.list': channel<Example[]>()(z.undefined()),
  /** Gives the job of the user's copy. What they saved there stays, unless `reset`. */
  'examples.copy': channel<string>()(
    z.strictObject({ name: z.string().regex(/^[\w-]+$/), reset: z.boolean().optional() }),
  ),
};
