import { useEffect, useRef, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { baseName } from '../../shared/paths';
import { resolveConflict } from '../documents/disk';
import type { Half } from '../documents/halves';
import { useDocuments, type TextDocument } from '../documents/store';
import { isHeader, sourcesOf } from '../job/active';
import { useJob } from '../job/store';
import { jobsBehind } from '../job/unsaved';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { chosenOptions, OPTIONS } from './options';
import { modelOf } from './models';
import { editor } from './monaco';

/** The disk's text beside the tab's, which can be edited to take in the other's changes. */
function Difference({ path, theirs }: { path: string; theirs: string }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const modified = modelOf(path)!;
    const original = editor.createModel(theirs, modified.getLanguageId());
    const view = editor.createDiffEditor(host.current!, {
      ...OPTIONS,
      ...chosenOptions(),
      renderOverviewRuler: false,
    });
    const shown = view.createViewModel({ original, modified });
    view.setModel(shown);
    view.revealFirstDiff();
    return () => {
      view.setModel(null);
      for (const part of [shown, view, original]) part.dispose();
    };
  }, [path, theirs]);
  return (
    <div
      ref={host}
      className="disk-difference"
      role="region"
      aria-label="Changes against the disk"
    />
  );
}

function Conflict({ path, theirs }: { path: string; theirs: string }) {
  const [comparing, setComparing] = useState(false);
  const choices = (
    <>
      <Button aria-pressed={comparing} onClick={() => setComparing(!comparing)}>
        Show Changes
      </Button>
      <Button onClick={() => resolveConflict(path, 'mine')}>Keep Mine</Button>
      <Button onClick={() => resolveConflict(path, 'disk')}>Load from Disk</Button>
    </>
  );
  return (
    <>
      <Banner action={choices}>{baseName(path)} has changed on disk, and here too.</Banner>
      {comparing && <Difference {...{ path, theirs }} />}
    </>
  );
}

function FileState({ path, conflict, deleted, lossy }: TextDocument) {
  if (conflict !== undefined) return <Conflict path={path} theirs={conflict} />;
  if (deleted)
    return <Banner>{baseName(path)} was deleted or moved. Saving makes it again.</Banner>;
  return (
    lossy && (
      <Banner>
        {baseName(path)} is not UTF-8, so some characters show as �. Saving asks to convert it.
      </Banner>
    )
  );
}

/** What the user should know about the file in front, and about the others that Run would use. */
export function DiskState({ half: { id, active = '' } }: { half: Half }) {
  const jobPath = useJob((job) => job.jobPath) ?? '';
  const shown = useDocuments(
    useShallow(({ documents, activeHalf }) => {
      const job = activeHalf === id ? documents[jobPath] : undefined;
      const used = (path: string) =>
        jobsBehind(active).some((other) => other.path === path) ||
        (job && (path === jobPath || isHeader(path) || sourcesOf(job).includes(path)));
      return Object.values(documents).filter(({ path, conflict, deleted, lossy }) =>
        conflict !== undefined || deleted
          ? path === active || used(path)
          : lossy && path === active,
      );
    }),
  );
  return shown.map((document) => <FileState key={document.path} {...document} />);
}
