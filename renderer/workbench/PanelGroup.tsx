import { useState } from 'react';
import type { Panel } from '../feature';
import { Tabs } from '../ui/Tabs';
import { Boundary } from './Boundary';
import { showPanel, useLayout } from './layout';

export function PanelGroup({ panels }: { panels: readonly Panel[] }) {
  const { group, id: first } = panels[0]!;
  const active = useLayout((layout) => layout[group]) ?? first;
  const [mounted, setMounted] = useState([active]);
  if (!mounted.includes(active)) setMounted([...mounted, active]);

  const tabs = panels.map(({ id, title, badge: Badge }) => ({
    id,
    label: (
      <>
        {title} {Badge && <Badge />}
      </>
    ),
  }));
  return (
    <>
      <Tabs
        className="panel-tabs"
        label={`Panels on the ${group}`}
        {...{ tabs, active }}
        onSelect={showPanel}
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
    </>
  );
}
