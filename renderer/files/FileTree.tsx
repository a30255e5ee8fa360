import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useMemo, useRef, type KeyboardEvent } from 'react';
import { baseName, directoryOf } from '../../shared/paths';
import { FileIcon } from '../documents/FileIcon';
import { openPaths } from '../workspace/open';
import { getDocument, isDirty, useDocuments } from '../documents/store';
import { showMenu } from '../ui/Menu';
import { ROW_HEIGHT } from '../ui/useRowScroll';
import { runCommand } from '../workbench/commands';
import { dragPath } from '../workbench/drop';
import { keepingFocus } from '../workbench/focus';
import { attempt } from '../workbench/notices';
import { menuFor, rename, trash } from './actions';
import { rowsOf, setExpanded, useFolder, type Row } from './store';

const idOf = (index: number) => `file-row-${index}`;
const isExpanded = ({ path }: Row) => useFolder.getState().expanded.includes(path);
const select = (row?: Row) => row && useFolder.setState({ selected: row.path });

/** The keyboard stays in the tree. */
function activate(row: Row) {
  select(row);
  if (row.folder) return setExpanded(row.path, !isExpanded(row));
  return keepingFocus(() => openPaths([row.path], { asText: true }));
}

async function edit(row: Row): Promise<void> {
  await activate(row);
  if (!row.folder && getDocument(row.path)) runCommand('editor.focus');
}

function actionOf(key: string, rows: readonly Row[], index: number): (() => unknown) | undefined {
  const row = rows[index]!;
  const parent = () => select(rows.find(({ path }) => path === directoryOf(row.path)));
  const startsWithKey = ({ path }: Row) =>
    baseName(path).toLowerCase().startsWith(key.toLowerCase());
  const typeAhead = () => select([...rows.slice(index + 1), ...rows].find(startsWithKey));
  const actions: Record<string, () => unknown> = {
    ArrowDown: () => select(rows[index + 1]),
    ArrowUp: () => select(rows[index - 1]),
    Home: () => select(rows[0]),
    End: () => select(rows.at(-1)),
    ArrowRight: () => row.folder && (isExpanded(row) ? select(rows[index + 1]) : activate(row)),
    ArrowLeft: () => (isExpanded(row) ? activate(row) : parent()),
    Enter: () => edit(row),
    ' ': () => activate(row),
    F2: () => rename(row.path),
    Delete: () => trash(row.path),
  };
  return actions[key] ?? (key.length === 1 ? typeAhead : undefined);
}

function RowLabel({ row, open }: { row: Row; open: boolean }) {
  const dirty = useDocuments(
    ({ documents }) => !!documents[row.path] && isDirty(documents[row.path]!),
  );
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <>
      {row.folder ? <Chevron size={14} aria-hidden /> : <FileIcon path={row.path} />}
      <span className="ellipsis">{baseName(row.path)}</span>
      {dirty && <span className="changed" />}
    </>
  );
}

export function FileTree({ root }: { root: string }) {
  const { expanded, listings, selected } = useFolder();
  const rows = useMemo(() => rowsOf({ root, expanded, listings }), [root, expanded, listings]);
  const found = rows.findIndex(({ path }) => path === selected);
  const current = Math.max(found, 0);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  useEffect(() => {
    if (found >= 0) virtual.scrollToIndex(found);
  }, [found, virtual]);

  function onKeyDown(event: KeyboardEvent) {
    const plain = rows.length > 0 && !event.ctrlKey && !event.metaKey && !event.altKey;
    const action = plain && actionOf(event.key, rows, current);
    if (!action) return;
    event.preventDefault();
    void attempt(action);
  }

  return (
    <div
      ref={scroller}
      className="file-tree"
      role="tree"
      aria-label={baseName(root)}
      aria-activedescendant={rows.length ? idOf(current) : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => {
        const row = document.getElementById(idOf(current));
        const byKeyboard = event.button !== 2 && row;
        if (byKeyboard) showMenu(row, menuFor(rows[current]!));
        else showMenu(event, menuFor({ path: root, folder: true }));
      }}
    >
      <div role="none" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]!;
          const open = expanded.includes(row.path);
          return (
            <div
              key={row.path}
              id={idOf(index)}
              role="treeitem"
              className={index === current ? 'current' : ''}
              title={row.path}
              aria-label={baseName(row.path)}
              aria-level={row.depth}
              aria-selected={index === found}
              aria-expanded={row.folder ? open : undefined}
              style={{ top: start, paddingLeft: row.depth * 12 }}
              draggable={!row.folder}
              onDragStart={(event) => dragPath(event, row.path)}
              onClick={({ detail }) => void attempt(() => (detail > 1 ? edit : activate)(row))}
              onContextMenu={(event) => {
                event.stopPropagation();
                select(row);
                showMenu(event, menuFor(row));
              }}
            >
              <RowLabel row={row} open={open} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
