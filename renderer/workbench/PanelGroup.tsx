import { Maximize, Minimize } from 'lucide-react';
import { useState } from 'react';
import type { Panel } from '../feature';
import { IconButton } from '../ui/Button';
import { Tabs } from '../ui/Tabs';
import { Boundary } from './Boundary';
import { showPanel, toggleMaximized, useLayout } from './layout';

export function PanelGroup({ panels }: { panels: readonly Panel[] }) {
  const { group, id: first } = panels[0]!;
  const chosen = useLayout((layout) => layout[group]);
  const active = panels.find(({ id }) => id === chosen)?.id ?? first;
  const maximized = useLayout((layout) => layout.maximized === group);
  const [mounted, setMounted] = useState([active]);
  if (!mounted.includes(active)) setMounted([...mounted, active]);

  const tabs = panels.map(({ id, title, badge: Badge }) => ({
    id,
    title,
    label: (
      <>
        {title} {Badge && <Badge />}
      </>
    ),
  }));
  const toggle = () => toggleMaximized(group);
  return (
    <div className={`tab-group ${maximized ? 'maximized' : ''}`} data-side={group}>
      <Tabs
        className="panel-tabs"
        label={`Panels on the ${group}`}
        {...{ tabs, active }}
        onSelect={showPanel}
        onDoubleClick={toggle}
        actions={
          <IconButton
            icon={maximized ? Minimize : Maximize}
            label={`${maximized ? 'Restore' : 'Maximise'} the ${group} panel`}
            onClick={toggle}
          />
        }
      />
      {panels
        .filter(({ id }) => mounted.includes(id))
        .map(({ id, title, component: Content }) => (
          <div key={id} className="view" role="tabpanel" aria-label={title} hidden={id !== active}>
            <Boundary name={title}>
              <Content />
            </Boundary>
          </div>
        ))}
    </div>
  );
}
