import {
  Box,
  Braces,
  Hash,
  ListTree,
  type LucideIcon,
  SquareFunction,
  Type,
  Zap,
} from 'lucide-react';
import { memo, useEffect, useState } from 'react';
import { isJobFile } from '../../shared/job/schema';
import type { Declared, SymbolKind } from '../../shared/language/model';
import { positionAt } from '../../shared/text/position';
import { reveal, useDocuments, useDocumentText } from '../documents/store';
import { EmptyState } from '../ui/EmptyState';
import { Input } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { service } from './service';
import './Outline.css';

const ICONS: Partial<Record<SymbolKind, LucideIcon>> = {
  kernel: Zap,
  function: SquareFunction,
  struct: Braces,
  type: Type,
  macro: Hash,
};

const PAUSE_MS = 300;
const MAX_ROWS = 300;

interface Listed {
  readonly path: string;
  readonly text: string;
  readonly symbols: readonly Declared[];
}

function useOutline(): Listed | undefined {
  const path = useDocuments(({ active }) => (active && !isJobFile(active) ? active : undefined));
  const [listed, setListed] = useState<Listed>();
  const text = useDocumentText(path);
  const pause = listed?.path === path ? PAUSE_MS : 0;
  useEffect(() => {
    if (!path || text === undefined) return;
    const source = { path, text };
    const read = async () => setListed({ ...source, symbols: await service().outline(source) });
    const timer = setTimeout(() => void attempt(read), pause);
    return () => clearTimeout(timer);
  }, [path, text, pause]);
  return listed?.path === path ? listed : undefined;
}

export function Outline() {
  return <Symbols listed={useOutline()} />;
}

/** Kept out of the render that each keystroke brings. */
const Symbols = memo(function Symbols({ listed }: { listed: Listed | undefined }) {
  const [filter, setFilter] = useState('');
  if (!listed?.symbols.length) {
    return (
      <EmptyState icon={ListTree} title="Nothing to outline">
        The kernels, functions, types and macros of the source in front appear here.
      </EmptyState>
    );
  }
  const { path: file, text, symbols } = listed;
  const shown = symbols.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  return (
    <div className="outline">
      <Input
        aria-label="Filter the outline"
        placeholder="Filter"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      <ul aria-label="Outline">
        {shown.slice(0, MAX_ROWS).map(({ name, kind, offset, signature }, index) => {
          const Icon = ICONS[kind] ?? Box;
          const go = () => void attempt(() => reveal({ file, ...positionAt(text, offset) }));
          return (
            <li key={index}>
              <button type="button" className={kind} title={signature} onClick={go}>
                <Icon size={14} aria-hidden />
                <span>{name}</span> <small>{kind}</small>
              </button>
            </li>
          );
        })}
      </ul>
      {shown.length > MAX_ROWS && <p>{shown.length - MAX_ROWS} more. Filter to find them.</p>}
    </div>
  );
});
