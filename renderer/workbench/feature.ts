import { THEMES, ZOOM_STEPS } from '../../shared/ipc/window';
import type { Command, Dock, Feature } from '../feature';
import { call } from '../ipc';
import { APPEARANCE_SETTINGS, useAppearance } from './appearance';
import { updateMenu } from './commands';
import { focusSoon, goToPanel, keepFocusInView } from './focus';
import {
  arrange,
  arrangementOf,
  chooseLayout,
  frontOf,
  isHidden,
  movePanel,
  resetLayout,
  showPanel,
  showSidebar,
  toggleMaximized,
  useLayout,
} from './layout';
import { LAYOUTS, LayoutSwitch } from './LayoutSwitch';
import { attempt } from './notices';
import { contributions } from './registry';

const { getState, setState } = useLayout;

const zoomBy = (steps: number) => () =>
  useAppearance.setState(({ zoom }) => ({
    zoom: Math.min(Math.max(zoom + steps, ZOOM_STEPS.least), ZOOM_STEPS.most),
  }));

let lastSidebar: string | undefined;

function toggleSidebar(): void {
  const { sidebar } = arrangementOf();
  showSidebar(sidebar ? null : (lastSidebar ?? contributions('sidebarViews')[0]!.id));
  lastSidebar = sidebar ?? undefined;
}

function toggleDock(dock: 'side' | 'left'): void {
  const { pageInFront, besidePage } = getState();
  const hidden = !isHidden(dock) && !(pageInFront && !besidePage);
  const change = dock === 'side' ? { sideHidden: hidden } : { panelsHidden: hidden };
  arrange(change, { besidePage: true, maximized: undefined });
}

function focusedDock(): Dock {
  const focused = document.activeElement?.closest<HTMLElement>('[data-side]')?.dataset.side;
  return (focused as Dock | undefined) ?? (getState().current === 'measure' ? 'side' : 'right');
}

function goToLaunch(): void {
  setState({ maximized: undefined });
  showPanel('launch');
  focusSoon('[data-view=launch] :is(input, select, button)');
}

/** Where one of the two docks below the source is empty, both keys lead to the other. */
function goToDock(...docks: Dock[]): void {
  const front = docks.map((dock) => frontOf(dock)).find(Boolean);
  if (front) goToPanel(front.id);
}

const LAYOUT_MENU = { menu: 'View', section: 200, submenu: 'Layout' } as const;
const AREAS = { menu: 'View', section: 200 } as const;
const LOOK = { menu: 'View', section: 210 } as const;

const commands: Command[] = [
  {
    id: 'go.inspector',
    title: 'Go to the Launch Panel',
    key: 'Mod+2',
    menu: 'Go',
    run: goToLaunch,
  },
  {
    id: 'go.left',
    title: 'Go to the Left Panels',
    key: 'Mod+3',
    menu: 'Go',
    run: () => goToDock('left', 'right'),
  },
  {
    id: 'go.right',
    title: 'Go to the Right Panels',
    key: 'Mod+4',
    menu: 'Go',
    run: () => goToDock('right', 'left'),
  },
  {
    id: 'go.side',
    title: 'Go to the Side Panels',
    key: 'Mod+5',
    menu: 'Go',
    run: () => goToDock('side'),
  },
  ...LAYOUTS.map(({ name, title }, index) => ({
    id: `layout.${name}`,
    title: `Layout for ${title}`,
    key: `Mod+Alt+${index + 1}`,
    ...LAYOUT_MENU,
    checked: () => getState().current === name,
    run: () => chooseLayout(name),
  })),
  {
    id: 'layout.follow',
    title: 'Tasks Bring Up Their Layout',
    ...LAYOUT_MENU,
    checked: () => getState().followsTasks,
    run: () => setState({ followsTasks: !getState().followsTasks }),
  },
  { id: 'layout.reset', title: 'Reset This Layout', ...LAYOUT_MENU, run: resetLayout },
  { id: 'view.sidebar', title: 'Toggle Sidebar', key: 'Mod+B', ...AREAS, run: toggleSidebar },
  {
    id: 'view.panels',
    title: 'Toggle the Panels Below',
    key: 'Mod+J',
    ...AREAS,
    run: () => toggleDock('left'),
  },
  {
    id: 'view.inspector',
    title: 'Toggle the Side Panels',
    key: 'Mod+Alt+B',
    ...AREAS,
    run: () => toggleDock('side'),
  },
  {
    id: 'view.maximize',
    title: 'Maximise or Restore Panel',
    key: 'Mod+Shift+J',
    ...AREAS,
    run: () => toggleMaximized(focusedDock()),
  },
  ...THEMES.map((theme) => ({
    id: `theme.${theme}`,
    title: theme[0]!.toUpperCase() + theme.slice(1),
    ...LOOK,
    submenu: 'Theme',
    checked: () => useAppearance.getState().theme === theme,
    run: () => useAppearance.setState({ theme }),
  })),
  {
    id: 'zoom.in',
    title: 'Zoom In',
    key: 'Mod+=',
    otherKeys: ['Mod++', 'Mod+Shift++'],
    ...LOOK,
    run: zoomBy(1),
  },
  { id: 'zoom.out', title: 'Zoom Out', key: 'Mod+-', ...LOOK, run: zoomBy(-1) },
  {
    id: 'zoom.reset',
    title: 'Actual Size',
    key: 'Mod+0',
    ...LOOK,
    run: () => useAppearance.setState({ zoom: 0 }),
  },
];

/** One for each view that the features give. */
const viewCommands = (): Command[] => [
  ...contributions('sidebarViews').map(({ id, title, key }): Command => ({
    id: `sidebar.${id}`,
    title: `Show ${title}`,
    key,
    menu: 'View',
    section: 2,
    run() {
      showSidebar(id);
      focusSoon(
        '#sidebar .view [tabindex="0"], #sidebar .view:not(:has([tabindex="0"])) :is(input, button)',
      );
    },
  })),
  ...contributions('panels').map(({ id, title, key }): Command => ({
    id: `${id}.show`,
    title,
    key,
    menu: 'View',
    section: 2,
    submenu: 'Show Panel',
    run: () => goToPanel(id),
  })),
  ...contributions('panels').map(({ id, title }): Command => ({
    id: `${id}.beside`,
    title,
    menu: 'View',
    section: 2,
    submenu: 'Show Beside the Source',
    run: () => (movePanel(id, 'side'), goToPanel(id)),
  })),
];

function start(): void {
  const apply = () => void attempt(() => call('window.appearance', useAppearance.getState()));
  apply();
  useAppearance.subscribe(apply);
  useLayout.subscribe(({ current, followsTasks }, before) => {
    if (current !== before.current || followsTasks !== before.followsTasks) updateMenu();
  });
  useLayout.subscribe(keepFocusInView);
  useAppearance.subscribe(updateMenu);
}

export const feature: Feature = {
  order: 1,
  toolbarEnd: LayoutSwitch,
  settings: [APPEARANCE_SETTINGS],
  commands,
  changingCommands: viewCommands,
  start,
};
