import { dirname, resolve } from 'node:path';
import { app, dialog, type FileFilter } from 'electron';
import type { Services } from './services';

type Context = Pick<Services, 'window' | 'access'>;

interface DialogOptions {
  readonly title?: string;
  /** The file or folder that the dialog starts at. */
  readonly suggested?: string;
  readonly filters?: readonly FileFilter[];
}

const OPEN_PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} as const;

let lastFolder: string | undefined;

/** Shows the Open dialog, and grants what the user chose. Empty if they cancel. */
export async function chooseOpenPaths(
  { window, access }: Context,
  options: DialogOptions & { readonly kind?: keyof typeof OPEN_PROPERTIES } = {},
): Promise<string[]> {
  const { title, suggested, filters = [], kind = 'file' } = options;
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    defaultPath: suggested ?? lastFolder,
    filters: [...filters],
    properties: [...OPEN_PROPERTIES[kind]],
  });
  for (const path of filePaths) {
    if (kind === 'folder') access.grantFolder(path);
    else access.grant(path);
    lastFolder = dirname(path);
  }
  return filePaths;
}

/** Shows the Save dialog, and grants what the user chose. `null` if they cancel. */
export async function chooseSavePath(
  { window, access }: Context,
  { title, suggested, filters = [] }: DialogOptions = {},
): Promise<string | null> {
  const { filePath } = await dialog.showSaveDialog(window, {
    title,
    defaultPath: resolve(lastFolder ?? app.getPath('home'), suggested ?? ''),
    filters: [...filters],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (!filePath) return null;
  access.grant(filePath);
  lastFolder = dirname(filePath);
  return filePath;
}
