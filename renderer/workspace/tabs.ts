import {
  frontOf,
  otherThan,
  showingFile,
  showingPage,
  tabsOf,
  without,
  type Half,
} from '../documents/halves';
import { closePage, openPage } from '../documents/pages';
import {
  getDocument,
  getHalf,
  loadDocument,
  removeTab,
  setHalves,
  useDocuments,
  withHalf,
} from '../documents/store';
import { ownerOf } from '../job/active';
import { openFiles } from './open';
import { closeDocument } from './save';

const { getState } = useDocuments;

// All that follows acts on the focused half. A press on a tab gives its half the focus first.

export const allTabs = (): string[] => tabsOf(getHalf());
export const frontTab = (): string | undefined => frontOf(getHalf());
export const isSplit = (): boolean => getState().halves.length > 1;

const isPage = (id: string) => getState().pages.includes(id);
const showing = (half: Half, id: string) => (isPage(id) ? showingPage : showingFile)(half, id);

export const showTab = (id: string, half = getHalf()): void =>
  setHalves(withHalf(showing(half, id)), { focused: half.id });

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

/** Stops at the first that the user decides to keep, and says whether all closed. */
export async function closeTabs(ids: readonly string[], half = getState().focused) {
  for (const id of ids) {
    if (isPage(id)) {
      closed.push(() => openPage(id));
      closePage(id);
      continue;
    }
    if (getHalf(otherThan(half)).tabs.includes(id)) {
      removeTab(id, half);
      continue;
    }
    const onDisk = getDocument(id)?.onDisk;
    const job = ownerOf(id)?.path;
    if (!(await closeDocument(id))) return false;
    if (onDisk) closed.push(() => reopenFile(id, job));
  }
  return true;
}

export async function closeAllTabs(): Promise<void> {
  for (const half of getState().halves) if (!(await closeTabs(tabsOf(half), half.id))) return;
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
  const half = getHalf();
  setHalves(withHalf({ ...half, tabs: move(half.tabs), pages: move(half.pages) }));
}

/** A page is never in both halves, so it can't be split off from nothing. */
export const canSplit = (id = frontTab()): boolean =>
  !!id && (!isPage(id) || isSplit() || allTabs().length > 1);

/**
 * Shows a tab in the other half, which opens if need be. A file stays in this one too, unless
 * `move` is set and there is a split even so.
 */
export function splitTab(id: string, { direction = getState().direction, move = false } = {}) {
  const [from, to] = [getHalf(), getHalf(otherThan(getState().focused))];
  const leaves = isPage(id) || (move && (isSplit() || allTabs().length > 1));
  const halves = withHalf(showing(to, id), withHalf(leaves ? without(from, id) : from));
  setHalves(halves, { focused: to.id, direction });
}

/** To right or down. An editor that is split the other way only turns. */
export function splitEditor(direction: 'right' | 'down'): void {
  if (isSplit() && direction !== getState().direction) useDocuments.setState({ direction });
  else splitTab(frontTab()!, { direction });
}

export function joinHalves(): void {
  const { tabs, pages, active, page, focused } = getState();
  setHalves([{ id: focused, tabs, pages, active, page }]);
}
