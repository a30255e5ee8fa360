import { otherThan, showingPage, without, type HalfId } from './halves';
import { focusHalf, getHalf, removeTab, setHalves, useDocuments, withHalf } from './store';

/** For each page that opened beside a file, that file's half. */
const openedFrom = new Map<string, HalfId | undefined>();

/**
 * Shows one of the features' `pages` in a tab. The active job stays. With `beside`, the editor
 * splits if need be, so that the active file stays in view.
 */
export function openPage(id: string, { beside = false } = {}): void {
  const { halves, active, activeHalf } = useDocuments.getState();
  const own = halves.find(({ pages }) => pages.includes(id));
  const half = beside && active ? getHalf(otherThan(activeHalf)) : (own ?? getHalf());
  openedFrom.set(id, beside && active ? activeHalf : undefined);
  const others = halves.map((other) => without(other, id));
  setHalves(withHalf(showingPage(half, id), others), { focused: half.id });
}

/** The part of a command that shows a page. */
export const showsPage = (id: string) => ({ id: `${id}.show`, run: () => openPage(id) });

/** Goes back to the file that it opened beside: the one that it covered may have another job. */
export function closePage(id: string): void {
  const { page, activeHalf } = useDocuments.getState();
  if (page === id && openedFrom.get(id) === activeHalf) focusHalf(activeHalf);
  removeTab(id);
}
