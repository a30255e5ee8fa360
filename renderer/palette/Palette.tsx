import { useEffect, useMemo, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { FileIcon } from '../documents/FileIcon';
import { useFolder } from '../files/store';
import { call } from '../ipc';
import { Dialog } from '../ui/Dialog';
import { Input } from '../ui/Field';
import { keepInView } from '../ui/keepInView';
import { attempt } from '../workbench/notices';
import { commandChoices, fileChoices, lineChoices, search, type Match } from './choices';
import './Palette.css';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

const NOTHING: Record<string, string> = {
  '>': 'No command matches.',
  ':': 'Type a line number, or line:column.',
};

function useFolderFiles(): readonly string[] {
  const [files, setFiles] = useState<readonly string[]>([]);
  useEffect(() => {
    const path = useFolder.getState().root;
    if (!path) return;
    void attempt(async () => {
      const { entries } = await call('files.list', { path, deep: true });
      setFiles(entries.map((entry) => entry.path));
    });
  }, []);
  return files;
}

function Label({ match: { label, marked } }: { match: Match }) {
  if (!marked.length) return label;
  return label
    .split('')
    .map((letter, i) => (marked.includes(i) ? <b key={i}>{letter}</b> : letter));
}

export function Palette({ prefix, onClose }: { prefix: string; onClose: () => void }) {
  const [query, setQuery] = useState(prefix);
  const [position, setPosition] = useState(0);
  // While the focus is still where the user was, which decides what is enabled.
  const [commands] = useState(commandChoices);
  const inFolder = useFolderFiles();
  const files = useMemo(() => fileChoices(inFolder), [inFolder]);
  const matches = useMemo(() => {
    if (query.startsWith(':')) return lineChoices(query.slice(1).trim());
    if (query.startsWith('>')) return search(commands, query.slice(1).trim());
    return search(files, query.trim());
  }, [query, commands, files]);

  function choose({ run }: Match) {
    flushSync(onClose);
    void attempt(run);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (!matches.length) return;
    if (event.key === 'Enter') choose(matches[position]!);
    else if (step === 1 || step === -1)
      setPosition((position + step + matches.length) % matches.length);
    else if (step) setPosition(Math.min(Math.max(position + step, 0), matches.length - 1));
  }

  return (
    <Dialog
      className="palette"
      label="Palette"
      selection={[prefix.length, prefix.length]}
      onDismiss={onClose}
    >
      <Input
        role="combobox"
        aria-label="File or command"
        aria-expanded
        aria-controls="palette-list"
        aria-activedescendant={matches.length ? `palette-${position}` : undefined}
        placeholder="Type a file's name, > for commands or : for a line"
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setPosition(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id="palette-list" role="listbox" aria-label="Matches" tabIndex={-1}>
        {matches.map((match, index) => (
          <div
            key={match.id}
            ref={index === position ? keepInView : undefined}
            id={`palette-${index}`}
            role="option"
            aria-selected={index === position}
            onClick={() => choose(match)}
          >
            {match.path && <FileIcon path={match.path} />}
            <span className="ellipsis">
              <Label match={match} />
            </span>
            <small className="muted ellipsis spacer">{match.detail}</small>
            {match.shortcut && <kbd>{match.shortcut}</kbd>}
          </div>
        ))}
      </div>
      {!matches.length && <p className="muted">{NOTHING[query[0] ?? ''] ?? 'No file matches.'}</p>}
    </Dialog>
  );
}
