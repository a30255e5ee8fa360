import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { app, dialog } from 'electron';
import { parse } from 'jsonc-parser';
import type { fileChannels, OpenedFile } from '../../shared/ipc/files';
import { isJobFile } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import { SOURCE_EXTENSIONS } from '../access';
import { readDocument, writeDocument } from '../documents';
import type { Handlers } from '../router';
import type { Services } from './services';

const FIRST_EXAMPLE = 'saxpy';

const FILTERS = [
  { name: 'Kernels and jobs', extensions: [...SOURCE_EXTENSIONS, 'json', 'jsonc'] },
  { name: 'All files', extensions: ['*'] },
];

/** Tolerant, since a job with a mistake elsewhere still needs its sources opened. */
function sourcesOf({ path, text }: OpenedFile): string[] {
  const sources: unknown = isJobFile(path) ? parse(text)?.sources : undefined;
  if (!Array.isArray(sources)) return [];
  return sources.filter((s) => typeof s === 'string').map((s) => resolve(dirname(path), s));
}

/** Gives the path of the copy's kernel. What the user has saved there stays. */
async function copyExample(examples: string, name: string): Promise<string> {
  const copy = join(app.getPath('userData'), 'examples', name);
  await mkdir(copy, { recursive: true });
  for (const file of await readdir(join(examples, name))) {
    if (!existsSync(join(copy, file))) await copyFile(join(examples, name, file), join(copy, file));
  }
  return join(copy, `${name}.cl`);
}

export function fileHandlers(services: Services): Handlers<typeof fileChannels> {
  const { window, access, examples, startupFiles } = services;
  let lastFolder: string | undefined;

  function grantSources(file: OpenedFile): void {
    for (const source of sourcesOf(file)) access.grantSource(source);
  }

  async function read(path: string): Promise<OpenedFile | null> {
    const text = await readDocument(path);
    if (text === null) return null;
    grantSources({ path, text });
    return { path, text };
  }

  async function open(path: string): Promise<OpenedFile> {
    const file = await read(path);
    if (!file) fail('input', `Cannot open ${path}: there is no such file.`, { file: path });
    access.grant(path);
    return file;
  }

  async function save(file: OpenedFile): Promise<void> {
    await writeDocument(file.path, file.text);
    grantSources(file);
  }

  return {
    async 'files.startup'() {
      if (startupFiles.length) return Promise.all(startupFiles.map(open));
      return [await open(await copyExample(examples, FIRST_EXAMPLE))];
    },
    async 'files.choose'() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: lastFolder,
        filters: FILTERS,
        properties: ['openFile', 'multiSelections'],
      });
      if (filePaths[0]) lastFolder = dirname(filePaths[0]);
      return Promise.all(filePaths.map(open));
    },
    'files.read'({ path }) {
      access.check(path);
      return read(path);
    },
    'files.save'(file) {
      access.check(file.path);
      return save(file);
    },
    async 'files.saveAs'({ suggested, text }) {
      const { filePath: path } = await dialog.showSaveDialog(window, {
        defaultPath: suggested,
        filters: FILTERS,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (!path) return null;
      await save({ path, text });
      access.grant(path);
      return path;
    },
  };
}
