import { X } from 'lucide-react';
import type { View } from '../feature';
import { IconButton } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { Boundary } from './Boundary';
import { showInspector, showSidebar, useLayout, usePageCovers } from './layout';
import { NoticeList } from './NoticeList';
import { attempt } from './notices';
import { PanelGroup } from './PanelGroup';
import { QuestionDialog } from './QuestionDialog';
import { contributions } from './registry';
import { Split } from './Split';
import './Workbench.css';

function Slot({ name }: { name: 'editor' | 'toolbar' | 'toolbarEnd' | 'status' | 'overlay' }) {
  return contributions(name).map((Content, index) => (
    <Boundary key={index} name="This part">
      <Content />
    </Boundary>
  ));
}

function TitledView({ view, onClose }: { view: View; onClose?: () => void }) {
  const { title, component: Content } = view;
  return (
    <section className="titled-view" aria-label={title}>
      <h2>{title}</h2>
      {onClose && <IconButton icon={X} label={`Close ${title}`} onClick={onClose} />}
      <div className="view">
        <Boundary name={title}>
          <Content />
        </Boundary>
      </div>
    </section>
  );
}

function PanelArea() {
  const panes = (['left', 'right'] as const).map((group) => {
    const panels = contributions('panels').filter((panel) => panel.group === group);
    const size = group === 'right' ? '50%' : undefined;
    const content = <PanelGroup panels={panels} />;
    return panels.length > 0 && { id: `${group}-panels`, size, min: 160, content };
  });
  return <Split id="bottom" panes={panes} />;
}

function EditorAndPanels() {
  const hidden = useLayout((layout) => layout.panelsHidden);
  return (
    <Split
      id="work"
      orientation="vertical"
      panes={[
        { id: 'editors', min: 120, content: <Slot name="editor" /> },
        !hidden && { id: 'panels', size: '48%', min: 32, content: <PanelArea /> },
      ]}
    />
  );
}

/** The inspector has the window's whole height, so that a kernel's arguments show at a glance. */
function WorkArea() {
  const inspectors = contributions('inspector');
  const chosen = useLayout((layout) => layout.inspector);
  const inspector = inspectors.find(({ id }) => id === chosen) ?? inspectors[0];
  const hidden = useLayout((layout) => layout.inspectorHidden);
  const maximized = useLayout((layout) => layout.maximized);
  const pageCovers = usePageCovers();
  return (
    <div className={`work-area ${maximized || pageCovers ? 'covered' : ''}`}>
      <Split
        id="top"
        panes={[
          { id: 'editor', min: 320, content: <EditorAndPanels /> },
          !hidden &&
            inspector && {
              ...(inspector.wide ? { id: 'beside', size: '50%' } : { id: 'inspector', size: 360 }),
              min: 280,
              content: (
                <TitledView
                  key={inspector.id}
                  view={inspector}
                  onClose={inspector.wide ? () => showInspector(undefined) : undefined}
                />
              ),
            },
        ]}
      />
    </div>
  );
}

function Body() {
  const views = contributions('sidebarViews');
  const chosen = useLayout((layout) => layout.sidebar);
  const view = views.find(({ id }) => id === chosen);
  return (
    <main className="workbench-body">
      {views.length > 0 && (
        <nav className="sidebar-switch" aria-label="Sidebar">
          {views.map(({ id, title, icon }) => (
            <IconButton
              key={id}
              icon={icon}
              label={title}
              aria-pressed={id === view?.id}
              onClick={() => showSidebar(id === view?.id ? null : id)}
            />
          ))}
        </nav>
      )}
      <Split
        id="body"
        panes={[
          view && {
            id: 'sidebar',
            size: 230,
            min: 160,
            content: <TitledView key={view.id} view={view} />,
          },
          { id: 'work', min: 520, content: <WorkArea /> },
        ]}
      />
    </main>
  );
}

export function Workbench() {
  return (
    <div className="workbench">
      <header className="workbench-toolbar">
        <Slot name="toolbar" />
        <span className="spacer" />
        <Slot name="toolbarEnd" />
      </header>
      <Body />
      <footer className="status-bar">
        <Slot name="status" />
      </footer>
      <Slot name="overlay" />
      <NoticeList />
      <QuestionDialog />
      <Menu attempt={attempt} />
    </div>
  );
}
