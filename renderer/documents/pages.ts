import { otherThan, showingPage, without } from './halves';
import { getHalf, removeTab, setHalves, useDocuments, withHalf } from './store';

/**
 * Shows one of the features' `pages` in a tab. The active job stays. With `beside`, the editor
 * splits if need be, so that the active file stays in view.
 */
export function openPage(id: string, { beside = false } = {}): void {
  const { halves, active, activeHalf } = useDocuments.getState();
  const own = halves.find(({ pages }) => pages.includes(id));
  const half = beside && active ? getHalf(otherThan(activeHalf)) : (own ?? getHalf());
  const others = halves.map((other) => without(other, id));
  setHalves(withHalf(showingPage(half, id), others), { focused: half.id });
}

/** The part of a command that shows a page. */
export const showsPage = (id: string) => ({ id: `${id}.show`, run: () => openPage(id) });

export const closePage = (id: string): void => removeTab(id);
