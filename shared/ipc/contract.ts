import * as z from 'zod';
import { deviceNoteSchema } from '../bench/baseline';
import { measurementSchema } from '../bench/model';
import type { CaptureReport } from '../capture/model';
import { DATA_FORMAT_NAMES } from '../data/formats';
import type { DataDescription, SavedData } from '../data/model';
import {
  previewRequestSchema,
  trialRequestSchema,
  type DataSample,
  type Trial,
} from '../data/preview';
import { valueQuerySchema, viewQuerySchema, type DebugView, type Row } from '../debug/view';
import type { DeviceListing } from '../device/model';
import { labelSchema, type History, type Restoration, type Version } from '../history/model';
import type { HostStatus, HostChange } from '../host';
import type { ProgramFiles } from '../language/model';
import type { Problem } from '../problem';
import { pageRequestSchema, bufferRefSchema, type Page } from '../results/model';
import { querySchema, type Query, type AnswerTo } from '../results/queries';
import { jobRequestSchema } from '../task';
import { originShape, traceSchema, type OpenProgress, type TraceOrigin } from '../trace/file';
import { channel } from './channel';
import {
  saveRequestSchema,
  SEARCH_LIMITS,
  type Startup,
  type OpenedFile,
  type SaveOutcome,
  type Listing,
  type Example,
  type ExampleCopy,
} from './files';
import { storedSchema, type LoadedSettings, type Places } from './settings';
import { TASKS } from './tasks';
import { menuEntrySchema, appearanceSchema } from './window';

const path = z.string().min(1);
const onePath = z.strictObject({ path });
const job = z.strictObject({ file: path });
const id = z.int().positive();
const sliceName = z.string().regex(/^[a-z][a-z0-9-]{0,63}$/);

/** Every call that the window can make. */
export const CHANNELS = {
  ...TASKS,

  // The window reaches only what the user opened: those files, their folders and their sources.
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
  /** By path, to search in. `null` for a file that is binary, too large or not readable. */
  'files.texts': channel<Record<string, string | null>>()(z.array(path).max(SEARCH_LIMITS.batch)),
  'files.save': channel<SaveOutcome>()(saveRequestSchema),
  /** The files and folders for which to send `changed`, in place of those before. */
  'files.watch': channel<void>()(z.array(path)),
  /** A folder's entries, or with `deep` all the files below it. */
  'files.list': channel<Listing>()(z.strictObject({ path, deep: z.boolean().optional() })),
  'files.create': channel<void>()(z.strictObject({ path, folder: z.boolean() })),
  'files.rename': channel<void>()(z.strictObject({ from: path, to: path })),
  'files.trash': channel<void>()(onePath),
  'files.showInFolder': channel<void>()(onePath),
  'examples.list': channel<Example[]>()(z.undefined()),
  /** Makes sure of a copy as shipped, which workers and other programs can read. */
  'examples.copy': channel<ExampleCopy>()(z.strictObject({ name: z.string().regex(/^[\w-]+$/) })),

  'settings.load': channel<LoadedSettings>()(z.undefined()),
  /** Resolves once the value is on disk. */
  'settings.save': channel<void>()(z.strictObject({ name: sliceName, stored: storedSchema })),
  /** Renames a file that its feature can't use, and gives the new path. */
  'settings.setAside': channel<string>()(z.strictObject({ name: sliceName })),
  'settings.places': channel<Places>()(z.undefined()),
  'window.menu': channel<void>()(z.array(menuEntrySchema)),
  /** As the Edit menu's item: it acts on what has the focus. */
  'window.clipboard': channel<void>()(z.enum(['cut', 'copy', 'paste'])),
  'window.appearance': channel<void>()(appearanceSchema),

  'devices.list': channel<DeviceListing>()(z.strictObject({ rescan: z.boolean().optional() })),
  'results.page': channel<Page>()(pageRequestSchema),
  /** Its progress is the share that is done. */
  'results.query': channel<AnswerTo<Query>, number>()(querySchema),
  'debug.view': channel<DebugView>()(viewQuerySchema),
  'debug.value': channel<Row>()(valueQuerySchema),
  /** Resolves once its devices are listed, or it has failed. The `host` event tells the rest. */
  'hosts.connect': channel<HostStatus>()(
    z.strictObject({ name: z.string(), rescan: z.boolean(), srun: z.string().optional() }),
  ),
  /** Gives back the allocations of those that are Slurm's. */
  'hosts.release': channel<void>()(z.strictObject({ names: z.array(z.string()) })),
  'hosts.disconnect': channel<void>()(z.strictObject({ name: z.string() })),

  'language.program': channel<ProgramFiles>()(jobRequestSchema),
  /** The text of the nearest `.clang-format` at or above a source, or `null`. */
  'language.style': channel<string | null>()(onePath),
  /** Shows the Save dialog and writes. Gives the path, or `null` if the user cancels. */
  'assembly.save': channel<string | null>()(
    z.strictObject({ suggested: path, binary: z.instanceof(Uint8Array) }),
  ),
  /** The same, for a profile's page. */
  'profile.save': channel<string | null>()(z.strictObject({ suggested: path, html: z.string() })),

  /** Shows the Open dialog. `null` if the user cancels. */
  'data.choose': channel<string | null>()(z.undefined()),
  // The steps of a preview: a file's beginning, its size, and all of it as a run reads it.
  'data.sample': channel<DataSample>()(previewRequestSchema),
  'data.measure': channel<DataDescription, number>()(previewRequestSchema),
  'data.try': channel<Trial>()(trialRequestSchema),
  /** For each data file that the window may watch, a text that changes when the file does. */
  'data.stamps': channel<Record<string, string>>()(z.array(path)),
  /** Shows the Save dialog, with `format` offered first. `null` if the user cancels. */
  'data.save': channel<SavedData | null>()(
    bufferRefSchema.extend({ format: z.enum(DATA_FORMAT_NAMES).optional() }),
  ),
  /** Writes the buffer to a new file beside the job. */
  'data.saveExpected': channel<SavedData>()(bufferRefSchema.extend({ job: z.string() })),

  /** A folder that is not there yet, for a capture of `program`. By default in the app's own. */
  'capture.nameFolder': channel<string>()(
    z.strictObject({ program: z.string(), within: path.optional() }),
  ),
  /** Runs nothing. */
  'capture.open': channel<CaptureReport>()(z.strictObject({ folder: path })),

  /** Whether the file begins as a trace does. */
  'trace.sniff': channel<boolean>()(onePath),
  'trace.open': channel<TraceOrigin, OpenProgress>()(onePath),
  /** Shows the Open dialog. `null` if the user cancels. */
  'trace.choose': channel<string | null>()(z.undefined()),
  /** Shows the Save dialog. `null` if the user cancels. */
  'trace.chooseTarget': channel<string | null>()(
    z.strictObject({ name: z.string(), format: z.enum(['chrome', 'csv']) }),
  ),
  /** Hands over the next piece of a trace that is to be saved. With no `events`, drops them all. */
  'trace.piece': channel<void>()(z.strictObject({ id: z.int(), events: traceSchema.optional() })),
  'trace.save': channel<number>()(onePath.extend({ id: z.int(), origin: z.object(originShape) })),

  /** Shows the Save dialog. The path written, or `null` on Cancel. */
  'bench.saveBaseline': channel<string | null>()(
    job.extend({ measurement: measurementSchema, device: deviceNoteSchema }),
  ),
  /** After a rename, or with `keep` a copy. `texts` has the open jobs concerned, as they were. */
  'job.moved': channel<void>()(
    z.strictObject({
      renames: z.array(z.tuple([path, path]).readonly()).readonly(),
      texts: z.record(path, z.string()),
      keep: z.boolean().optional(),
    }),
  ),
  'history.list': channel<History>()(job),
  'history.version': channel<Version>()(job.extend({ id })),
  /** The present texts of the files that an entry has. */
  'history.present': channel<Version>()(jobRequestSchema.extend({ id })),
  'history.pin': channel<void>()(job.extend({ id: id.optional() })),
  'history.label': channel<void>()(job.extend({ id, ...labelSchema.shape })),
  'history.remove': channel<void>()(job.extend({ ids: z.array(id) })),
  /** Writes none of the user's files: the window puts the texts into its editor. */
  'history.restore': channel<Restoration>()(jobRequestSchema.extend({ id })),

  /** Shows the Save dialog for a report's `savedIn`. The path written, or `null` on Cancel. */
  'tune.export': channel<string | null>()(
    z.strictObject({ savedIn: path, format: z.enum(['csv', 't4']) }),
  ),
  /** Shows the Open dialog for a folder, starting beside the job. `null` if the user cancels. */
  'export.chooseFolder': channel<string | null>()(job),
};

export type ChannelName = keyof typeof CHANNELS;
type TypesOf<Name extends ChannelName> = NonNullable<(typeof CHANNELS)[Name]['types']>;
export type Request<Name extends ChannelName> = TypesOf<Name>['request'];
export type Response<Name extends ChannelName> = TypesOf<Name>['response'];
export type Progress<Name extends ChannelName> = TypesOf<Name>['progress'];

/** What the main process tells the window unasked. */
export interface Events {
  /** A menu item was chosen; `id` names a command of the window. */
  command: { readonly id: string };
  /** These watched files or folders may have changed on disk. */
  changed: { readonly paths: readonly string[] };
  /** A host has connected, failed or moved a file. */
  host: HostChange;
  /** `files.requested` has something new. */
  requested: undefined;
}

/** Errors lose their fields on the way through IPC, so a failure travels as a value. */
export type Reply<Value> = { readonly value: Value } | { readonly problems: readonly Problem[] };

/** What the preload script gives the page, as `window.clwb`. The page picks each call's id. */
export interface Bridge {
  invoke(
    id: number,
    name: ChannelName,
    request: unknown,
  ): Promise<Reply<unknown> & { readonly progressCount: number }>;
  cancel(id: number): void;
  onProgress(listener: (id: number, progress: unknown) => void): void;
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void;
  /** Takes a dropped `File`, and gives its path. */
  grantDropped(file: object): Promise<Reply<string>>;
  readonly platform: string;
}
