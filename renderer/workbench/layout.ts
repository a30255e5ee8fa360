import type * as z from 'zod';
import type { Panel } from '../feature';
import { createPersisted } from './persist';
import { contributions } from './registry';
import { LAYOUT } from './slices';

interface Layout extends z.output<typeof LAYOUT.schema> {
  /** A page, such as Devices, is in front of the files. */
  readonly pageInFront?: boolean;
  /** A page has the whole work area, until a panel is asked for. */
  readonly besidePage?: boolean;
  /** The view right of the editor, if not the first. */
  readonly inspector?: string;
}

/** `left`, `right` and `sidebar` hold the id of the view in front there. */
export const useLayout = createPersisted<Layout>(LAYOUT, { sizes: {} });
const { getState, setState } = useLayout;

/** `gently` only picks the tab, and leaves a hidden or maximised area as the user set it. */
export function showPanel(id: string, { gently = false } = {}): void {
  const group = contributions('panels').find((panel) => panel.id === id)?.group;
  if (!group) return;
  const uncovered = { panelsHidden: false, maximized: getState().maximized && group };
  setState({ [group]: id, besidePage: true, ...(!gently && uncovered) });
}

export function isPanelShown(id: string): boolean {
  const { left, right } = getState();
  return id === left || id === right;
}

/** Whether a page has the whole work area. */
export const usePageCovers = (): boolean =>
  useLayout(({ pageInFront, besidePage, maximized }) => !!pageInFront && !besidePage && !maximized);

export const toggleMaximized = (group: Panel['group']): void =>
  setState(({ maximized }) => ({ maximized: maximized ? undefined : group, panelsHidden: false }));

export const showSidebar = (id: string | null): void => setState({ sidebar: id });

export const showInspector = (id: string | undefined): void =>
  setState({ inspector: id, ...(id && { inspectorHidden: false, maximized: undefined }) });
