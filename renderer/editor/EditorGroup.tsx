import { FileCode, FileCog, X } from 'lucide-react';
import { isJobFile } from '../../shared/job/schema';
import { baseName, directoryOf } from '../../shared/paths';
import { closeDocument } from '../documents/save';
import { isDirty, showDocument, useDocuments } from '../documents/store';
import { EmptyState } from '../ui/EmptyState';
import { Tabs } from '../ui/Tabs';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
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
  const empty = useDocuments((state) => state.started && !state.active);
  const tabs = paths.map((path) => {
    const ambiguous = paths.some((other) => other !== path && baseName(other) === baseName(path));
    return { id: path, tooltip: path, label: <TabLabel {...{ path, ambiguous }} /> };
  });
  return (
    <>
      <Tabs
        className="editor-tabs"
        label="Open files"
        {...{ tabs, active }}
        onSelect={showDocument}
        onClose={close}
      />
      <div className="editor-area">
        <div className="editor-host" ref={mount} />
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
