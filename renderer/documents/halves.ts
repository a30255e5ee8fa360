import { shallow } from 'zustand/shallow';

/** The editor, or one side of it when it is split. */
export interface Half {
  /** Stays the same when the other half closes. */
  readonly id: HalfId;
  readonly tabs: readonly string[];
  readonly active?: string;
  /** The ids of the tabs that are not files. */
  readonly pages: readonly string[];
  /** The one of those that covers the active file. */
  readonly page?: string;
}

export type HalfId = 'a' | 'b';

export const otherThan = (id: HalfId): HalfId => (id === 'a' ? 'b' : 'a');

/** A tab's id is a file's path or a page's id. Files come first. */
export const tabsOf = (half: Half): string[] => [...half.tabs, ...half.pages];
export const frontOf = (half: Half): string | undefined => half.page ?? half.active;

/** The halves, and in its other fields the editor as one, which is all that most features need. */
export interface Halves extends Omit<Half, 'id'> {
  /** One or two, left or upper first. A file may be in both, and a page is in one. */
  readonly halves: readonly Half[];
  readonly focused: HalfId;
  /** The half that has `active`. It is not the focused one while that shows a page beside a file. */
  readonly activeHalf: HalfId;
}

/** A half with no tab closes. Lists that are as in `before` keep their identity. */
export function joined(all: readonly Half[], focus: HalfId, before?: Halves): Halves {
  const used = all.filter((half) => tabsOf(half).length);
  const halves = used.length ? used : [{ id: all[0]?.id ?? focus, tabs: [], pages: [] }];
  const focused = halves.find(({ id }) => id === focus) ?? halves[0]!;
  const withFile = [focused, ...halves].filter(({ active }) => active);
  const source = withFile.find(({ page }) => !page) ?? withFile[0] ?? focused;
  function union(key: 'tabs' | 'pages') {
    const list = [...new Set(halves.flatMap((half) => half[key]))];
    return before && shallow(list, [...before[key]]) ? before[key] : list;
  }
  return {
    halves,
    focused: focused.id,
    activeHalf: source.id,
    active: source.active,
    page: focused.page,
    tabs: union('tabs'),
    pages: union('pages'),
  };
}

const including = (list: readonly string[], id: string) =>
  list.includes(id) ? list : [...list, id];

export const withTab = (half: Half, path: string): Half => ({
  ...half,
  tabs: including(half.tabs, path),
});

export const showingFile = (half: Half, path: string): Half => ({
  ...withTab(half, path),
  active: path,
  page: undefined,
});

export const showingPage = (half: Half, page: string): Half => ({
  ...half,
  pages: including(half.pages, page),
  page,
});

export function without(half: Half, tab: string): Half {
  if (!tabsOf(half).includes(tab)) return half;
  const tabs = half.tabs.filter((other) => other !== tab);
  const pages = half.pages.filter((other) => other !== tab);
  const active = half.active === tab ? (tabs[half.tabs.indexOf(tab)] ?? tabs.at(-1)) : half.active;
  const page = half.page && half.page !== tab ? half.page : active ? undefined : pages.at(-1);
  return { ...half, tabs, active, pages, page };
}

/** The half with its files under new paths. Those with none lose their tabs. */
export function withPaths(half: Half, pathOf: (path: string) => string | undefined): Half {
  const tabs = [...new Set(half.tabs.flatMap((tab) => pathOf(tab) ?? []))];
  const active = (half.active && pathOf(half.active)) || tabs[0];
  return { ...half, tabs, active, page: half.page ?? (active ? undefined : half.pages.at(-1)) };
}
