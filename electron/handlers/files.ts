import { mkdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { app, shell } from 'electron';
import { parse } from 'jsonc-parser';
import { HOST_EXTENSIONS, splitSourceName } from '../../shared/embedded/names';
import type { OpenedFile } from '../../shared/ipc/files';
import { sourcesNamedIn } from '../../shared/job/programs';
import { isJobFile } from '../../shared/job/schema';
import { isWithin } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { isFolder, SOURCE_EXTENSIONS } from '../access';
import { readDocument, readToSearch, refuse, writeDocument } from '../documents';
import { copyExample, listExamples } from '../examples';
import { createEntry, listFilesBelow, listFolder, renameEntry } from '../folders';
import { emit } from '../emit';
import type { Handlers } from '../router';
import { Watcher } from '../watcher';
import { chooseOpenPaths, chooseSavePath } from './dialogs';
import type { Services } from './services';

const FILTERS = [
  { name: 'Kernels and jobs', extensions: [...SOURCE_EXTENSIONS, 'json', 'jsonc'] },
  { name: 'Host programs', extensions: HOST_EXTENSIONS },
  { name: 'All files', extensions: ['*'] },
];

/** Tolerant, since a job with a mistake elsewhere still needs its sources opened. */
function sourcesOf({ path, text }: OpenedFile): string[] {
  return sourcesNamedIn(isJobFile(path) ? parse(text) : undefined).map((s) =>
    resolve(dirname(path), splitSourceName(s).file),
  );
}

export function fileHandlers(services: Services) {
  const { window, access, examples, requests } = services;
  const scratch = join(app.getPath('userData'), 'untitled');
  const copies = join(app.getPath('userData'), 'examples');
  const watcher = new Watcher((paths) => emit(window.webContents, 'changed', { paths }));
  let crashed = false;
  window.webContents.on('render-process-gone', () => (crashed = true));

  function grantSources(file: OpenedFile): void {
    for (const source of sourcesOf(file)) access.grantSource(source);
  }

  /** Gives the path back, if the window may change what is there. */
  function writable(path: string): string {
    if (!isWithin(copies, resolve(access.check(path)))) return path;
    return fail(
      'input',
      `${dirname(path)} holds an example, which stays as shipped. Save your copy in another folder.`,
    );
  }

  return {
    async 'files.startup'() {
      const startup = { scratch, examples: copies, crashed };
      crashed = false;
      watcher.watch([]);
      access.grantFolder(scratch);
      await mkdir(scratch, { recursive: true }).catch(() => {});
      return startup;
    },
    'files.requested'() {
      const paths = requests.take();
      for (const path of paths) access.grantChosen(path);
      return paths;
    },
    'files.choose': (kind = 'files') =>
      chooseOpenPaths(services, { kind, filters: kind === 'files' ? FILTERS : [] }),
    'files.chooseTarget': ({ suggested }) =>
      chooseSavePath(services, {
        suggested: [scratch, copies].some((own) => isWithin(own, suggested))
          ? basename(suggested)
          : suggested,
        filters: FILTERS,
      }),
    'files.isFolder': ({ path }) => isFolder(access.check(path)),
    async 'files.read'({ path }) {
      const file = await readDocument(access.check(path));
      if (file) grantSources(file);
      return file;
    },
    async 'files.texts'(paths) {
      const entry = async (path: string) => [path, await readToSearch(access.check(path))];
      return Object.fromEntries(await Promise.all(paths.map(entry)));
    },
    async 'files.save'(request) {
      writable(request.path);
      const like = request.like && access.allows(request.like) ? request.like : undefined;
      const outcome = await writeDocument({ ...request, like });
      grantSources(request);
      return outcome;
    },
    'files.watch': (paths) => watcher.watch(paths.filter((path) => access.mayWatch(path))),
    'files.list': ({ path, deep }) => (deep ? listFilesBelow : listFolder)(access.check(path)),
    'files.create': ({ path, folder }) => createEntry({ path: writable(path), folder }),
    'files.rename': ({ from, to }) => renameEntry(writable(from), writable(to)),
    'files.trash': ({ path }) =>
      shell.trashItem(writable(path)).catch((error) => refuse('delete', path, error)),
    'files.showInFolder': ({ path }) => shell.showItemInFolder(access.check(path)),
    'examples.list': () => listExamples(examples),
    async 'examples.copy'({ name }) {
      const copy = await copyExample(examples, name, copies);
      access.grant(copy.file);
      if (copy.keptIn) access.grantFolder(copy.keptIn);
      return copy;
    },
  } satisfies Partial<Handlers>;
}
