import { closePage, openPage } from '../documents/pages';
import { closeDocument } from './save';
import { ownerOf } from '../job/active';
import { openFiles } from './open';
import { getDocument, loadDocument, showDocument, useDocuments } from '../documents/store';

const { getState, setState } = useDocuments;

/** A tab's id is a file's path or a page's id. Files come first. */
export const allTabs = (): string[] => [...getState().tabs, ...getState().pages];
export const frontTab = (): string | undefined => getState().page ?? getState().active;
const isPage = (id: string) => getState().pages.includes(id);

export const showTab = (id: string): void => (isPage(id) ? openPage(id) : showDocument(id));

export function stepTab(step: number): void {
  const tabs = allTabs();
  showTab(tabs.at((tabs.indexOf(frontTab()!) + step) % tabs.length)!);
}

const closed: (() => unknown)[] = [];

/** Its job may have any name, and so would not be found again. */
async function reopenFile(path: string, job: string | undefined): Promise<void> {
  if (job) await loadDocument(job).catch(() => {});
  await openFiles([path], { asText: true });
}

/** Stops at the first that the user decides to keep. */
export async function closeTabs(ids: readonly string[]): Promise<void> {
  for (const id of ids) {
    if (isPage(id)) {
      closePage(id);
      closed.push(() => openPage(id));
      continue;
    }
    const onDisk = getDocument(id)?.onDisk;
    const job = ownerOf(id)?.path;
    if (!(await closeDocument(id))) return;
    if (onDisk) closed.push(() => reopenFile(id, job));
  }
}

export const reopenTab = (): unknown => closed.pop()?.();
export const canReopenTab = (): boolean => closed.length > 0;

/** Puts a tab where `target` is. */
export function moveTab(id: string, target: string): void {
  const move = (list: readonly string[]) => {
    if (!list.includes(id) || !list.includes(target)) return list;
    const rest = list.filter((other) => other !== id);
    rest.splice(list.indexOf(target), 0, id);
    return rest;
  };
  setState(({ tabs, pages }) => ({ tabs: move(tabs), pages: move(pages) }));
}
