import { ChevronDown } from 'lucide-react';
import { Tabs as Radix } from 'radix-ui';
import {
  useLayoutEffect,
  useRef,
  useState,
  type DragEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { MenuButton } from './Menu';
import { useSize } from './useSize';
import './Tabs.css';

interface Tab {
  readonly id: string;
  readonly label: ReactNode;
  /** Its name in the list that appears when the tabs do not fit. */
  readonly title: string;
  readonly tooltip?: string;
}

interface Props {
  readonly label: string;
  readonly tabs: readonly Tab[];
  readonly active: string | undefined;
  readonly onSelect: (id: string) => void;
  /** Called for Delete and for the middle button. */
  readonly onClose?: (id: string) => void;
  /** A tab can be dropped only on a strip of the same type. */
  readonly dragType: string;
  /** Called when one tab is dropped on another. Past the last counts as on it. */
  readonly onMove: (id: string, target: string) => void;
  readonly onContextMenu?: (id: string, event: MouseEvent) => void;
  readonly onDoubleClick?: () => void;
  /** At the end of the strip. */
  readonly actions?: ReactNode;
  readonly className?: string;
}

const movedByKey = (from: Element | null, to: Element) =>
  from?.parentElement === to.parentElement && to.matches(':focus-visible');

function overflows({ clientWidth, lastElementChild, nextElementSibling: next }: Element): boolean {
  const freed = next?.matches('.all-tabs') ? (next as HTMLElement).offsetWidth : 0;
  const last = lastElementChild as HTMLElement | null;
  return !!last && last.offsetLeft + last.offsetWidth > clientWidth + freed + 1;
}

export function Tabs(props: Props) {
  const {
    label,
    tabs,
    active,
    onSelect,
    onClose,
    dragType,
    onMove,
    actions,
    className = '',
  } = props;
  const list = useRef<HTMLDivElement>(null);
  const { width } = useSize(list);
  const [overflowing, setOverflowing] = useState(false);
  useLayoutEffect(() => {
    const measure = () => setOverflowing(overflows(list.current!));
    measure();
    // A label may grow by itself, as with a count of problems.
    const labels = new MutationObserver(measure);
    labels.observe(list.current!, { childList: true, subtree: true });
    return () => labels.disconnect();
  }, [width]);
  useLayoutEffect(() => {
    const tab = list.current!.querySelector<HTMLElement>('[aria-selected=true]');
    if (!tab) return;
    const [least, most] = [tab.offsetLeft + tab.offsetWidth - width + 16, tab.offsetLeft];
    list.current!.scrollLeft = Math.min(Math.max(list.current!.scrollLeft, least), most);
  }, [active, width, tabs.length]);

  const allTabs = () => [
    tabs.map(({ id, title }) => ({ title, checked: id === active, run: () => onSelect(id) })),
  ];

  const isOwn = ({ dataTransfer }: DragEvent) => dataTransfer.types.includes(dragType);
  function onDrop(event: DragEvent) {
    const over = [...list.current!.children].findIndex((tab) => tab.contains(event.target as Node));
    const target = tabs.at(over);
    if (target && isOwn(event)) onMove(event.dataTransfer.getData(dragType), target.id);
  }

  return (
    <Radix.Root className={`tab-strip ${className}`} value={active ?? ''}>
      <Radix.List
        ref={list}
        className="tabs"
        tabIndex={-1}
        aria-label={label}
        onWheel={({ currentTarget, deltaY }) => (currentTarget.scrollLeft += deltaY)}
        onDoubleClick={props.onDoubleClick}
        onDragOver={(event) => isOwn(event) && event.preventDefault()}
        onDrop={onDrop}
      >
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.id}
            value={tab.id}
            className="tab"
            title={tab.tooltip}
            aria-controls={undefined}
            tabIndex={tab.id === active ? 0 : -1}
            draggable
            // Radix selects at the press, which may also be the start of a drag or of closing.
            onMouseDownCapture={(event) => event.stopPropagation()}
            onClick={() => onSelect(tab.id)}
            onFocus={({ target, relatedTarget }) =>
              movedByKey(relatedTarget, target) && onSelect(tab.id)
            }
            onAuxClick={({ button }) => button === 1 && onClose?.(tab.id)}
            onContextMenu={(event) => props.onContextMenu?.(tab.id, event)}
            onKeyDown={({ key }) => key === 'Delete' && onClose?.(tab.id)}
            onDragStart={({ dataTransfer }) => dataTransfer.setData(dragType, tab.id)}
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {overflowing && (
        <MenuButton className="all-tabs" icon={ChevronDown} label="All tabs" groups={allTabs} />
      )}
      {actions}
    </Radix.Root>
  );
}
