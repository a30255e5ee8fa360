import { ChevronDown } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { IconButton } from './Button';
import { showMenuBelow } from './menu';
import { useSize } from './useSize';
import './Tabs.css';

interface Tab {
  readonly id: string;
  readonly label: ReactNode;
  /** Its name in the list that appears when the tabs do not fit, if `label` is no plain text. */
  readonly title?: string;
  readonly tooltip?: string;
}

interface Props {
  readonly label: string;
  readonly tabs: readonly Tab[];
  readonly active: string | undefined;
  readonly onSelect: (id: string) => void;
  /** Called for Delete and for the middle button. */
  readonly onClose?: (id: string) => void;
  /** Called when one tab is dropped on another. */
  readonly onMove?: (id: string, target: string) => void;
  readonly onContextMenu?: (id: string, event: MouseEvent) => void;
  readonly onDoubleClick?: () => void;
  /** At the end of the strip. */
  readonly actions?: ReactNode;
  readonly className?: string;
}

const DRAGGED_TAB = 'application/x-clwb-tab';

export function Tabs(props: Props) {
  const { label, tabs, active, onSelect, onClose, onMove, actions, className = '' } = props;
  const list = useRef<HTMLDivElement>(null);
  const { width } = useSize(list);
  const [overflowing, setOverflowing] = useState(false);
  useLayoutEffect(() => {
    const { scrollWidth, clientWidth, nextElementSibling: next } = list.current!;
    const freed = next?.matches('.all-tabs') ? (next as HTMLElement).offsetWidth : 0;
    const last = list.current!.lastElementChild as HTMLElement | null;
    const needed = last ? last.offsetLeft + last.offsetWidth : scrollWidth;
    setOverflowing(needed > clientWidth + freed + 1);
  }, [tabs, width]);
  useLayoutEffect(() => {
    const tab = list.current!.querySelector<HTMLElement>('[aria-selected=true]');
    if (!tab) return;
    const [least, most] = [tab.offsetLeft + tab.offsetWidth - width + 16, tab.offsetLeft];
    list.current!.scrollLeft = Math.min(Math.max(list.current!.scrollLeft, least), most);
  }, [active, width, tabs.length]);

  function onKeyDown(event: KeyboardEvent, index: number) {
    if (event.key === 'Delete') return onClose?.(tabs[index]!.id);
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (to + tabs.length) % tabs.length;
    onSelect(tabs[next]!.id);
    (list.current!.children[next] as HTMLElement).focus();
  }

  function listAll({ currentTarget }: MouseEvent) {
    const items = tabs.map(({ id, title }, index) => ({
      label: title ?? list.current!.children[index]!.textContent,
      checked: id === active,
      run: () => onSelect(id),
    }));
    showMenuBelow(currentTarget, [items]);
  }

  return (
    <div className={`tab-strip ${className}`}>
      <div
        ref={list}
        className="tabs"
        role="tablist"
        aria-label={label}
        onWheel={({ currentTarget, deltaY }) => (currentTarget.scrollLeft += deltaY)}
        onDoubleClick={props.onDoubleClick}
      >
        {tabs.map((tab, index) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            className="tab"
            title={tab.tooltip}
            aria-selected={tab.id === active}
            tabIndex={tab.id === active ? 0 : -1}
            draggable={!!onMove}
            onClick={() => onSelect(tab.id)}
            onAuxClick={({ button }) => button === 1 && onClose?.(tab.id)}
            onContextMenu={(event) => props.onContextMenu?.(tab.id, event)}
            onKeyDown={(event) => onKeyDown(event, index)}
            onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_TAB, tab.id)}
            onDragOver={(event) =>
              onMove && event.dataTransfer.types.includes(DRAGGED_TAB) && event.preventDefault()
            }
            onDrop={({ dataTransfer }) => onMove?.(dataTransfer.getData(DRAGGED_TAB), tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      {overflowing && (
        <IconButton
          className="all-tabs"
          icon={ChevronDown}
          label="All tabs"
          aria-haspopup="menu"
          onClick={listAll}
        />
      )}
      {actions}
    </div>
  );
}
