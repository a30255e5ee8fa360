import type { KeyboardEvent, ReactNode } from 'react';
import './Tabs.css';

export interface Tab {
  readonly id: string;
  readonly label: ReactNode;
  readonly tooltip?: string;
}

interface Props {
  readonly label: string;
  readonly tabs: readonly Tab[];
  readonly active: string | undefined;
  readonly onSelect: (id: string) => void;
  /** Called for Delete and for the middle button. */
  readonly onClose?: (id: string) => void;
  readonly className?: string;
}

function keepInView(tab: HTMLElement | null) {
  tab?.scrollIntoView({ block: 'nearest' });
}

export function Tabs({ label, tabs, active, onSelect, onClose, className = '' }: Props) {
  function onKeyDown(event: KeyboardEvent, index: number) {
    if (event.key === 'Delete') return onClose?.(tabs[index]!.id);
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (to + tabs.length) % tabs.length;
    onSelect(tabs[next]!.id);
    (event.currentTarget.parentElement!.children[next] as HTMLElement).focus();
  }
  return (
    <div className={`tabs ${className}`} role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.id}
          ref={tab.id === active ? keepInView : undefined}
          type="button"
          role="tab"
          className="tab"
          title={tab.tooltip}
          aria-selected={tab.id === active}
          tabIndex={tab.id === active ? 0 : -1}
          onClick={() => onSelect(tab.id)}
          onAuxClick={({ button }) => button === 1 && onClose?.(tab.id)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
