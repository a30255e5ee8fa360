import type { HostChange } from '../host';
import type { Problem } from '../problem';
import { benchChannels } from './bench';
import type { ProgressOf, RequestOf, ResponseOf } from './channel';
import { dataChannels } from './data';
import { engineChannels } from './engine';
import { exportChannels } from './export';
import { fileChannels } from './files';
import { hostChannels } from './hosts';
import { languageChannels } from './language';
import { settingsChannels } from './settings';
import { TASKS } from './tasks';
import { traceChannels } from './trace';
import { tuneChannels } from './tune';
import { windowChannels } from './window';

/** Every call that the window can make. */
export const CHANNELS = {
  ...TASKS,
  ...benchChannels,
  ...dataChannels,
  ...engineChannels,
  ...exportChannels,
  ...fileChannels,
  ...hostChannels,
  ...languageChannels,
  ...settingsChannels,
  ...tuneChannels,
  ...traceChannels,
  ...windowChannels,
};

export type ChannelName = keyof typeof CHANNELS;
export type Request<Name extends ChannelName> = RequestOf<(typeof CHANNELS)[Name]>;
export type Response<Name extends ChannelName> = ResponseOf<(typeof CHANNELS)[Name]>;
export type Progress<Name extends ChannelName> = ProgressOf<(typeof CHANNELS)[Name]>;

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
