import { closePage } from '../documents/pages';
import { useDocuments } from '../documents/store';

export const WELCOME_PAGE = 'welcome';

/** It has done its work once a file opens. */
export function closeWhenFileOpens(): void {
  useDocuments.subscribe(({ tabs, pages, started }, before) => {
    const opened = started && tabs.length > before.tabs.length;
    if (opened && pages.includes(WELCOME_PAGE)) closePage(WELCOME_PAGE);
  });
}
