import type { View } from '../feature';
import { IconButton } from '../ui/Button';
import { ButtonTips } from '../ui/ButtonTips';
import { ClippedText } from '../ui/ClippedText';
import { Menu } from '../ui/Menu';
import { Boundary } from './Boundary';
import { arrangementOf, showSidebar, useLayout } from './layout';
import { NoticeList } from './NoticeList';
import { attempt } from './notices';
import { QuestionDialog } from './QuestionDialog';
import { contributions } from './registry';
import { Split } from './Split';
import { WorkArea } from './WorkArea';
import './Workbench.css';

function Slot({ name }: { name: 'editor' | 'toolbar' | 'toolbarEnd' | 'status' | 'overlay' }) {
  return contributions(name).map((Content, index) => (
    <Boundary key={index} name="This part">
      <Content />
    </Boundary>
  ));
}

function TitledView({ view: { title, component: Content } }: { view: View }) {
  return (
    <section className="titled-view" aria-label={title}>
      <h2>{title}</h2>
      <div className="view">
        <Boundary name={title}>
          <Content />
        </Boundary>
      </div>
    </section>
  );
}

const WORK_AREA = <WorkArea editor={<Slot name="editor" />} />;

function Body() {
  const views = contributions('sidebarViews');
  const chosen = useLayout((layout) => arrangementOf(layout).sidebar);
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
          { id: 'work', min: 520, content: WORK_AREA },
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
      <ButtonTips />
      <ClippedText />
    </div>
  );
}
