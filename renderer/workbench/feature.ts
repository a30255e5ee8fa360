import { APPEARANCE, THEMES, ZOOM_STEPS, type Appearance } from '../../shared/ipc/window';
import type { Command, Feature, Panel } from '../feature';
import { call } from '../ipc';
import { focusSoon, goToPanel } from './focus';
import { showSidebar, toggleMaximized, useLayout } from './layout';
import { attempt } from './notices';
import { createPersisted } from './persist';
import { contributions } from './registry';

const { getState, setState } = useLayout;

const useAppearance = createPersisted<Appearance>(APPEARANCE, { theme: 'system', zoom: 0 });

const zoomBy = (steps: number) => () =>
  useAppearance.setState(({ zoom }) => ({
    zoom: Math.min(Math.max(zoom + steps, ZOOM_STEPS.least), ZOOM_STEPS.most),
  }));

let lastSidebar: string | undefined;

function toggleSidebar(): void {
  const { sidebar } = getState();
  showSidebar(sidebar ? null : (lastSidebar ?? contributions('sidebarViews')[0]!.id));
  lastSidebar = sidebar ?? undefined;
}

function togglePanels(): void {
  const { panelsHidden, pageInFront, besidePage } = getState();
  const covered = pageInFront && !besidePage;
  setState({ panelsHidden: !panelsHidden && !covered, besidePage: true, maximized: undefined });
}

const focusedGroup = () => (document.activeElement?.closest('[data-side=left]') ? 'left' : 'right');

function goToInspector(): void {
  setState({
    inspector: undefined,
    inspectorHidden: false,
    maximized: undefined,
    besidePage: true,
  });
  focusSoon('#inspector .view :is(input, select, button)');
}

const goToGroup = (group: Panel['group']) => () => {
  const panels = contributions('panels').filter((panel) => panel.group === group);
  goToPanel((panels.find(({ id }) => id === getState()[group]) ?? panels[0]!).id);
};

const AREAS = { menu: 'View', section: 200 } as const;
const LOOK = { menu: 'View', section: 210 } as const;

const commands: Command[] = [
  {
    id: 'go.inspector',
    title: 'Go to the Launch Panel',
    key: 'Mod+2',
    menu: 'Go',
    run: goToInspector,
  },
  {
    id: 'go.left',
    title: 'Go to the Left Panels',
    key: 'Mod+3',
    menu: 'Go',
    run: goToGroup('left'),
  },
  {
    id: 'go.right',
    title: 'Go to the Right Panels',
    key: 'Mod+4',
    menu: 'Go',
    run: goToGroup('right'),
  },
  { id: 'view.sidebar', title: 'Toggle Sidebar', key: 'Mod+B', ...AREAS, run: toggleSidebar },
  {
    id: 'view.panels',
    title: 'Toggle Panels',
    key: 'Mod+J',
    ...AREAS,
    run: togglePanels,
  },
  {
    id: 'view.inspector',
    title: 'Toggle Launch Panel',
    key: 'Mod+Alt+B',
    ...AREAS,
    run: () => setState({ inspectorHidden: !getState().inspectorHidden }),
  },
  {
    id: 'view.maximize',
    title: 'Maximise or Restore Panel',
    key: 'Mod+Shift+J',
    ...AREAS,
    run: () => toggleMaximized(focusedGroup()),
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
      focusSoon('#sidebar .view [tabindex="0"], #sidebar .view:not(:has([tabindex="0"])) button');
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
];

function start(): void {
  const apply = () => void attempt(() => call('window.appearance', useAppearance.getState()));
  apply();
  useAppearance.subscribe(apply);
}

export const feature: Feature = { order: 1, commands, changingCommands: viewCommands, start };
