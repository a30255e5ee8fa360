import type { KeyboardEvent, ReactNode } from 'react';
import { useId } from 'react';
import { keepInView } from './keepInView';
import './ListBox.css';

interface ListItem {
  readonly id: string;
  readonly content: ReactNode;
}

interface Props {
  readonly label: string;
  readonly items: readonly ListItem[];
  readonly selected: string | undefined;
  readonly onSelect: (id: string) => void;
}

/** The arrow keys of a list. A search field above it can take them too. */
export function moveInList(event: KeyboardEvent, { items, selected, onSelect }: Props): void {
  const at = items.findIndex(({ id }) => id === selected);
  const ends = event.target instanceof HTMLInputElement ? {} : { Home: 0, End: Infinity };
  const moves = { ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - 10, PageDown: at + 10, ...ends };
  const to = moves[event.key as keyof typeof moves];
  if (to === undefined || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const item = items[Math.max(0, Math.min(to, items.length - 1))];
  if (item) onSelect(item.id);
}

/** A list of which one item is selected, to stand beside that item's details. */
export function ListBox(props: Props) {
  const { label, items, selected, onSelect } = props;
  const activeId = useId();
  return (
    <div
      className="list-box"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={items.some(({ id }) => id === selected) ? activeId : undefined}
      onKeyDown={(event) => moveInList(event, props)}
    >
      {items.map(({ id, content }) => (
        <div
          key={id}
          id={id === selected ? activeId : undefined}
          ref={id === selected ? keepInView : undefined}
          role="option"
          aria-selected={id === selected}
          onClick={() => onSelect(id)}
        >
          {content}
        </div>
      ))}
    </div>
  );
}
