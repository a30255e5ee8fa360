import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import type { Half } from '../documents/halves';
import { focusHalf, useDocuments } from '../documents/store';
import { Boundary } from '../workbench/Boundary';
import { shortcutOf } from '../workbench/commands';
import { contributions } from '../workbench/registry';
import { DiskState } from './DiskState';
import { EditorTabs } from './EditorTabs';
import { mountEditor } from './instance';

/** The editor, or one side of it when it is split. `children` lie over it. */
export function EditorHalf({ half, children }: { half: Half; children: ReactNode }) {
  const { id, active = '', page } = half;
  const pages = half.pages.flatMap((id) => contributions('pages').find((p) => p.id === id) ?? []);
  const focused = useDocuments((state) => state.focused === id);
  const empty = useDocuments((state) => state.started) && !active && !page;
  const blank = useDocuments(({ documents }) => /\.cl$/.test(active) && !documents[active]?.text);
  const mount = useCallback(
    (host: HTMLElement | null) => (host ? mountEditor(host, id) : undefined),
    [id],
  );
  const front = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The page hides the editor or the panel that had the keyboard.
    const holder = document.activeElement;
    const inView = holder?.closest('.workbench-toolbar, #sidebar, [role=dialog]');
    const tabs = holder?.closest('[role=tablist]');
    const inOtherHalf = holder?.closest('.editor-half.unfocused');
    if (focused && !inView && (!tabs || inOtherHalf) && !front.current?.contains(holder))
      front.current?.focus();
  }, [page, focused, empty]);
  return (
    <div
      className={`tab-group editor-half ${focused ? '' : 'unfocused'}`}
      onPointerDownCapture={() => focusHalf(id)}
      // The editor gives itself the focus again when it shows another file, which is no move.
      onFocus={({ relatedTarget }) => relatedTarget && focusHalf(id)}
    >
      <EditorTabs half={half} pages={pages} />
      {!page && <DiskState half={half} />}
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
        {empty && (
          <div ref={front} tabIndex={-1} className="view">
            {contributions('emptyEditor').map((Content, index) => (
              <Content key={index} />
            ))}
          </div>
        )}
      </div>
      {children}
    </div>
  );
}
