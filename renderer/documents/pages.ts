import { useDocuments } from './store';

const { setState } = useDocuments;

/** Shows one of the features' `pages` in a tab. The job of the file behind it stays active. */
export function openPage(id: string): void {
  setState(({ pages }) => ({ pages: pages.includes(id) ? pages : [...pages, id], page: id }));
}

/** The part of a command that shows a page. */
export const showsPage = (id: string) => ({ id: `${id}.show`, run: () => openPage(id) });

export function closePage(id: string): void {
  setState(({ pages, page, active }) => {
    const rest = pages.filter((other) => other !== id);
    const next = active ? undefined : rest.at(-1);
    return { pages: rest, page: page === id ? next : page };
  });
}
