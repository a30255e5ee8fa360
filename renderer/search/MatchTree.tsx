import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { baseName, directoryOf } from '../../shared/paths';
import { reveal } from '../documents/store';
import { isUntitled } from '../documents/untitled';
import { ROW_HEIGHT } from '../ui/useRowScroll';
import { runCommand } from '../workbench/commands';
import { keepingFocus } from '../workbench/focus';
import { attempt } from '../workbench/notices';
import type { Match } from './match';
import { inFolder, type FileMatches } from './store';

/** A file's heading, or one of its matches. */
interface Row extends FileMatches {
  readonly match?: Match;
}

/** Little enough to leave the match in view in a narrow sidebar. */
const LEAD = 12;

const idOf = (index: number) => `match-row-${index}`;

function FileLabel({ path, matches, open }: FileMatches & { open: boolean }) {
  const Chevron = open ? ChevronDown : ChevronRight;
  const folder = directoryOf(path);
  return (
    <>
      <Chevron size={14} aria-hidden />
      <strong className="ellipsis">{baseName(path)}</strong>{' '}
      <small className="muted ellipsis spacer">
        {isUntitled(path) ? '' : (inFolder(folder) ?? baseName(folder))}
      </small>{' '}
      <small className="muted">{matches.length}</small>
    </>
  );
}

function MatchLabel({ line, before, found, after }: Match) {
  return (
    <>
      <small className="muted">{line}</small>{' '}
      <span className="ellipsis">
        {before.length > LEAD ? `…${before.slice(1 - LEAD)}` : before}
        <mark>{found}</mark>
        {after}
      </span>
    </>
  );
}

export function MatchTree({ files }: { files: readonly FileMatches[] }) {
  const [closed, setClosed] = useState<readonly string[]>([]);
  const [chosen, setChosen] = useState(0);
  const rows = useMemo(
    () =>
      files.flatMap((file): Row[] => [
        file,
        ...(closed.includes(file.path) ? [] : file.matches.map((match) => ({ ...file, match }))),
      ]),
    [files, closed],
  );
  const current = Math.min(chosen, rows.length - 1);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });

  function choose(index: number) {
    const within = Math.max(0, Math.min(index, rows.length - 1));
    setChosen(within);
    virtual.scrollToIndex(within);
  }
  function setOpen(path: string, open: boolean) {
    setClosed([...closed.filter((other) => other !== path), ...(open ? [] : [path])]);
    choose(rows.findIndex((row) => row.path === path));
  }
  async function activate({ path, match }: Row, { edit }: { edit: boolean }) {
    if (!match) return setOpen(path, closed.includes(path));
    const { line, column, endColumn } = match;
    await keepingFocus(() => reveal({ file: path, line, column, endColumn }, { select: true }));
    if (edit) runCommand('editor.focus');
  }
  function onKeyDown(event: KeyboardEvent) {
    const row = rows[current]!;
    const page = Math.floor(scroller.current!.clientHeight / ROW_HEIGHT);
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => choose(current + 1),
      ArrowUp: () => choose(current - 1),
      PageDown: () => choose(current + page),
      PageUp: () => choose(current - page),
      Home: () => choose(0),
      End: () => choose(rows.length),
      ArrowLeft: () => setOpen(row.path, false),
      ArrowRight: () => row.match || setOpen(row.path, true),
      Enter: () => activate(row, { edit: true }),
      ' ': () => activate(row, { edit: false }),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    void attempt(actions[event.key]!);
  }

  return (
    <div
      ref={scroller}
      className="file-tree match-tree"
      role="tree"
      aria-label="Matches"
      aria-activedescendant={idOf(current)}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]!;
          const { path, match } = row;
          const open = !closed.includes(path);
          return (
            <div
              key={index}
              id={idOf(index)}
              role="treeitem"
              className={index === current ? 'current' : ''}
              title={match ? match.before + match.found + match.after : path}
              aria-level={match ? 2 : 1}
              aria-selected={index === current}
              aria-expanded={match ? undefined : open}
              style={{ top: start }}
              onClick={({ detail }) => {
                setChosen(index);
                void attempt(() => activate(row, { edit: detail > 1 }));
              }}
            >
              {match ? <MatchLabel {...match} /> : <FileLabel {...row} open={open} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
