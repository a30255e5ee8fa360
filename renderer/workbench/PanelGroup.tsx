import { Ellipsis, Maximize, Minimize } from 'lucide-react';
import { useState } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Dock, Panel } from '../feature';
import { IconButton } from '../ui/Button';
import { MenuButton, showMenu, type MenuItem } from '../ui/Menu';
import { Tabs } from '../ui/Tabs';
import { Boundary } from './Boundary';
import { goToPanel } from './focus';
import {
  closePanel,
  dockOf,
  frontOf,
  movePanel,
  panelsIn,
  showPanel,
  toggleMaximized,
  useLayout,
} from './layout';
import { contributions } from './registry';

const PLACES: Record<Dock, string> = {
  side: 'Beside the Source',
  left: 'Below, on the Left',
  right: 'Below, on the Right',
};

const moveAndFollow = (id: string, dock: Dock) => () => (movePanel(id, dock), goToPanel(id));

const movesOf = ({ id, title }: Panel): MenuItem[] => [
  ...(Object.keys(PLACES) as Dock[])
    .filter((dock) => dock !== dockOf(id))
    .map((dock) => ({ title: `Move ${title} ${PLACES[dock]}`, run: moveAndFollow(id, dock) })),
  { title: `Close ${title}`, run: () => closePanel(id) },
];

const arrivalsIn = (dock: Dock): MenuItem[] =>
  contributions('panels')
    .filter(({ id }) => dockOf(id) !== dock)
    .map(({ id, title }) => ({ title: `Show ${title} Here`, run: moveAndFollow(id, dock) }));

/** Those that have been in front here. One that another layout has left behind keeps its state. */
function useMounted(dock: Dock, front: Panel): Panel[] {
  const [mounted, setMounted] = useState([front]);
  const kept = useLayout(
    useShallow((layout) => mounted.filter(({ id }) => (dockOf(id, layout) ?? dock) === dock)),
  );
  const wanted = kept.includes(front) ? kept : [...kept, front];
  if (wanted !== kept || kept.length < mounted.length) setMounted(wanted);
  return wanted;
}

/** The tabs of one dock, of which `front` is shown. */
export function PanelGroup({ dock, front }: { dock: Dock; front: Panel }) {
  const panels = useLayout(useShallow((layout) => panelsIn(dock, layout)));
  const maximized = useLayout((layout) => layout.maximized === dock);
  const mounted = useMounted(dock, front);

  const tabs = panels.map(({ id, title, badge: Badge }) => ({
    id,
    title,
    label: (
      <>
        {title} {Badge && <Badge />}
      </>
    ),
  }));
  const toggle = () => toggleMaximized(dock);
  return (
    <div className={`tab-group ${maximized ? 'maximized' : ''}`} data-side={dock}>
      <Tabs
        className="panel-tabs"
        label={`Panels on the ${dock}`}
        tabs={tabs}
        active={front.id}
        onSelect={showPanel}
        dragType="application/x-clwb-panel"
        onMove={(id) => movePanel(id, dock)}
        onContextMenu={(id, event) => showMenu(event, [movesOf(panels.find((p) => p.id === id)!)])}
        onDoubleClick={toggle}
        actions={
          <>
            <MenuButton
              icon={Ellipsis}
              label={`Arrange the ${dock} panel`}
              groups={() => [movesOf(frontOf(dock)!), arrivalsIn(dock)]}
            />
            <IconButton
              icon={maximized ? Minimize : Maximize}
              label={`${maximized ? 'Restore' : 'Maximise'} the ${dock} panel`}
              onClick={toggle}
            />
          </>
        }
      />
      {mounted.map(({ id, title, component: Content }) => (
        <div
          key={id}
          className="view"
          role="tabpanel"
          aria-label={title}
          data-view={id}
          hidden={id !== front.id}
        >
          <Boundary name={title}>
            <Content />
          </Boundary>
        </div>
      ))}
    </div>
  );
}
