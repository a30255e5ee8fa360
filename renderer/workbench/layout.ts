import type * as z from 'zod';
import type { Dock, LayoutName, Panel } from '../feature';
import { createPersisted } from './persist';
import { contributions } from './registry';
import { LAYOUT } from './slices';

type Stored = z.output<typeof LAYOUT.schema>;
/** What the user has changed in one layout. */
type Arrangement = NonNullable<Stored['layouts'][LayoutName]>;

interface Layout extends Stored {
  /** A page, such as Devices, is in front of the files. */
  readonly pageInFront?: boolean;
  /** A page has the whole work area, until a panel is asked for. */
  readonly besidePage?: boolean;
  /** How often a layout has been reset since the start. */
  readonly resets: number;
}

export const useLayout = createPersisted<Layout>(LAYOUT, {
  current: 'write',
  followsTasks: true,
  layouts: {},
  sizes: {},
  resets: 0,
});
const { getState, setState } = useLayout;

const UNCHANGED: Arrangement = { moved: {}, front: {} };

export const arrangementOf = ({ layouts, current }: Layout = getState()): Arrangement =>
  layouts[current] ?? UNCHANGED;

export function arrange(change: Partial<Arrangement>, rest?: Partial<Layout>): void {
  const { layouts, current } = getState();
  setState({ ...rest, layouts: { ...layouts, [current]: { ...arrangementOf(), ...change } } });
}

const findPanel = (id: string) => contributions('panels').find((panel) => panel.id === id);

const homeOf = ({ docks }: Panel) => Object.keys(docks)[0] as LayoutName;

/** Nothing for a panel that the present layout does not have. */
export function dockOf(id: string, layout = getState()): Dock | undefined {
  const moved = arrangementOf(layout).moved[id];
  return moved === undefined ? findPanel(id)?.docks[layout.current] : (moved ?? undefined);
}

/** Those made for this layout come first. */
export function panelsIn(dock: Dock, layout = getState()): Panel[] {
  const rank = (panel: Panel) => Number(homeOf(panel) !== layout.current);
  const panels = contributions('panels').filter(({ id }) => dockOf(id, layout) === dock);
  return panels.sort((a, b) => rank(a) - rank(b));
}

export function frontOf(dock: Dock, layout = getState()): Panel | undefined {
  const panels = panelsIn(dock, layout);
  return panels.find(({ id }) => id === arrangementOf(layout).front[dock]) ?? panels[0];
}

export const isHidden = (dock: Dock, layout = getState()): boolean =>
  !!arrangementOf(layout)[dock === 'side' ? 'sideHidden' : 'panelsHidden'];

export function isPanelShown(id: string, layout = getState()): boolean {
  const dock = dockOf(id, layout);
  return !!dock && frontOf(dock, layout)!.id === id && !isHidden(dock, layout);
}

export const usePanelShown = (id: string): boolean =>
  useLayout((layout) => isPanelShown(id, layout));

/** Puts a panel in front of a dock of the present layout. */
export function movePanel(id: string, dock: Dock, { gently = false } = {}): void {
  if (!findPanel(id)) return;
  const { moved, front } = arrangementOf();
  const { maximized } = getState();
  arrange(
    {
      moved: dockOf(id) === dock ? moved : { ...moved, [id]: dock },
      front: { ...front, [dock]: id },
      ...(!gently && { [dock === 'side' ? 'sideHidden' : 'panelsHidden']: false }),
    },
    { besidePage: true, ...(!gently && maximized !== dock && { maximized: undefined }) },
  );
}

export const closePanel = (id: string): void =>
  arrange({ moved: { ...arrangementOf().moved, [id]: null } }, { maximized: undefined });

export function chooseLayout(current: LayoutName): void {
  const maximized = current === getState().current ? getState().maximized : undefined;
  setState({ current, maximized, besidePage: true });
}

/** For a task that begins. The user may have asked for the layout to stay. */
export function enterLayout(name: LayoutName): void {
  const { followsTasks, current } = getState();
  if (followsTasks && current !== name) chooseLayout(name);
}

/**
 * Brings a panel to the front, in its own layout if the present one has no place for it. `gently`
 * only picks the tab, and leaves a hidden or maximised area, or a closed panel, as the user set it.
 */
export function showPanel(id: string, { gently = false } = {}): void {
  const panel = findPanel(id);
  if (!panel || (gently && !dockOf(id))) return;
  if (!dockOf(id) && !panel.docks[getState().current]) enterLayout(homeOf(panel));
  const dock = dockOf(id) ?? panel.docks[getState().current] ?? panel.docks[homeOf(panel)]!;
  if (!gently || !isPanelShown(id) || !getState().besidePage) movePanel(id, dock, { gently });
}

/** The name under which the present layout keeps the sizes of some panes. */
export const splitName = (id: 'top' | 'work' | 'bottom', { current } = getState()): string =>
  current === 'write' ? id : `${id}.${current}`;

export function resetLayout(): void {
  const { sizes, resets, layouts, current } = getState();
  const own = (['top', 'work', 'bottom'] as const).map((id) => `.${splitName(id)}:`);
  const others = Object.entries(sizes).filter(([key]) => !own.some((name) => key.includes(name)));
  setState({
    layouts: { ...layouts, [current]: UNCHANGED },
    sizes: Object.fromEntries(others),
    maximized: undefined,
    resets: resets + 1,
  });
}

/** Whether a page has the whole work area. */
export const usePageCovers = (): boolean =>
  useLayout(({ pageInFront, besidePage, maximized }) => !!pageInFront && !besidePage && !maximized);

export function toggleMaximized(dock: Dock): void {
  const front = frontOf(dock);
  const { maximized } = getState();
  if (front && !maximized) showPanel(front.id);
  setState({ maximized: maximized || !front ? undefined : dock });
}

export const showSidebar = (id: string | null): void => arrange({ sidebar: id });
