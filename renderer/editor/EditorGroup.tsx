import { useEffect, useRef } from 'react';
import { useDocuments } from '../documents/store';
import { Boundary } from '../workbench/Boundary';
import { shortcutOf } from '../workbench/commands';
import { usePageCovers } from '../workbench/layout';
import { contributions } from '../workbench/registry';
import { DiskState } from './DiskState';
import { EditorTabs } from './EditorTabs';
import { mountEditor } from './instance';
import { Welcome } from './Welcome';
import './EditorGroup.css';

const mount = (host: HTMLElement | null) => (host ? mountEditor(host) : undefined);

export function EditorGroup() {
  const page = useDocuments((state) => state.page);
  const pageIds = useDocuments((state) => state.pages);
  const pages = pageIds.flatMap((id) => contributions('pages').find((p) => p.id === id) ?? []);
  const empty = useDocuments((state) => state.started && !state.active && !state.page);
  const blank = useDocuments(
    ({ documents, active = '' }) => /\.cl$/.test(active) && documents[active]?.text === '',
  );
  const covers = usePageCovers();
  const front = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The page hides the editor or the panel that had the keyboard.
    const focused = document.activeElement;
    const inView = focused?.closest('.workbench-toolbar, [role=tablist], #sidebar, [role=dialog]');
    if (!inView && !front.current?.contains(focused)) front.current?.focus();
  }, [page]);
  return (
    <div className={`tab-group ${covers ? 'maximized' : ''}`}>
      <EditorTabs pages={pages} />
      {!page && <DiskState />}
      <div className="editor-area">
        <div className="editor-host" ref={mount} hidden={!!page} />
        {blank && !page && (
          <p className="editor-hint muted">
            Paste or type a kernel, then press {shortcutOf('run.start')} to run it.
          </p>
        )}
        {pages.map(({ id, title, component: Content }) => (
          <div
            key={id}
            ref={id === page ? front : undefined}
            tabIndex={-1}
            className="view"
            role="tabpanel"
            aria-label={title}
            hidden={id !== page}
          >
            <Boundary name={title}>
              <Content />
            </Boundary>
          </div>
        ))}
        {empty && <Welcome />}
      </div>
    </div>
  );
}
