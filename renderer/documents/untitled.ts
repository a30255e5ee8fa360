import type { Startup } from '../../shared/ipc/files';
import { directoryOf, isWithin, resolvePath } from '../../shared/paths';
import { call } from '../ipc';
import { getDocument, putDocument, showDocument } from './store';

let scratch = '';
let examples: string | undefined;

export const setOwnFolders = (startup: Startup): void => void ({ scratch, examples } = startup);

/** A new file has a path like any other, so that it can be built and run before it is saved. */
export const isUntitled = (path: string): boolean => directoryOf(path) === scratch;

export const isExample = (path: string): boolean => !!examples && isWithin(examples, path);

/** Whether saving must ask for a place. */
export const lacksHome = (path: string): boolean => isUntitled(path) || isExample(path);

/** The kernel that last had this path was closed unsaved, and its runs are not this one's. */
async function forgetHistory(file: string): Promise<void> {
  const { entries } = await call('history.list', { file });
  if (entries.length) await call('history.remove', { file, ids: entries.map(({ id }) => id) });
}

export function newDocument(text = ''): Promise<void> {
  const pathOf = (number: number) => resolvePath(scratch, `untitled-${number}.cl`);
  let number = 1;
  while (getDocument(pathOf(number)) ?? getDocument(pathOf(number).replace(/cl$/, 'clwb.json')))
    number++;
  putDocument({ path: pathOf(number), text, savedText: '', onDisk: false });
  showDocument(pathOf(number));
  return forgetHistory(pathOf(number));
}
