import { FileCode, FileCog, X } from 'lucide-react';
import { isJobFile } from '../../shared/job/schema';
import { baseName, directoryOf } from '../../shared/paths';
import { closePage, openPage } from '../documents/pages';
import { closeDocument } from '../documents/save';
import { isDirty, showDocument, useDocuments } from '../documents/store';
import { EmptyState } from '../ui/EmptyState';
import { Tabs } from '../ui/Tabs';
import { Boundary } from '../workbench/Boundary';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { contributions } from '../workbench/registry';
import { mountEditor } from './instance';
import './EditorGroup.css';

const close = (path: string) => void attempt(() => closeDocument(path));
const mount = (host: HTMLElement | null) => (host ? mountEditor(host) : undefined);

function TabLabel({ path, ambiguous }: { path: string; ambiguous: boolean }) {
  const dirty = useDocuments(({ documents }) => !!documents[path] && isDirty(documents[path]));
  const onDisk = useDocuments(({ documents }) => documents[path]?.onDisk);
  const Icon = isJobFile(path) ? FileCog : FileCode;
  return (
    <>
      <Icon size={14} aria-hidden />
      <span className={onDisk ? '' : 'in-memory'}>{baseName(path)}</span>
      {ambiguous && <small className="muted">{baseName(directoryOf(path))}</small>}
      <span
        className="tab-close"
        onClick={(event) => {
          event.stopPropagation();
          close(path);
        }}
      >
        {dirty && <span className="unsaved" role="img" aria-label="unsaved" />}
        <X size={14} aria-hidden />
      </span>
    </>
  );
}

export function EditorGroup() {
  const paths = useDocuments((state) => state.tabs);
  const active = useDocuments((state) => state.active);
  const page = useDocuments((state) => state.page);
  const pageIds = useDocuments((state) => state.pages);
  const pages = pageIds.flatMap((id) => contributions('pages').find((p) => p.id === id) ?? []);
  const empty = useDocuments((state) => state.started && !state.active && !state.page);
  const pageTabs = pages.map(({ id, title, icon: Icon }) => ({
    id,
    label: (
      <>
        <Icon size={14} aria-hidden />
        <span>{title}</span>
        <span
          className="tab-close"
          onClick={(event) => {
            event.stopPropagation();
            closePage(id);
          }}
        >
          <X size={14} aria-hidden />
        </span>
      </>
    ),
  }));
  const tabs = paths.map((path) => {
    const ambiguous = paths.some((other) => other !== path && baseName(other) === baseName(path));
    return { id: path, tooltip: path, label: <TabLabel {...{ path, ambiguous }} /> };
  });
  return (
    <>
      <Tabs
        className="editor-tabs"
        label="Open files"
        tabs={[...tabs, ...pageTabs]}
        active={page ?? active}
        onSelect={(id) => (pageIds.includes(id) ? openPage : showDocument)(id)}
        onClose={(id) => (pageIds.includes(id) ? closePage : close)(id)}
      />
      <div className="editor-area">
        <div className="editor-host" ref={mount} hidden={!!page} />
        {pages.map(({ id, title, component: Content }) => (
          <div key={id} className="view" role="tabpanel" aria-label={title} hidden={id !== page}>
            <Boundary name={title}>
              <Content />
            </Boundary>
          </div>
        ))}
        {empty && (
          <EmptyState icon={FileCode} title="No file is open">
            <p>Open a kernel (.cl) or a job (.clwb.json) to run it.</p>
            <CommandButton command="file.open">Open a file…</CommandButton>
          </EmptyState>
        )}
      </div>
    </>
  );
}
