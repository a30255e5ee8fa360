import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface SectionProps {
  readonly title: string;
  /** Shown after the title, also while the section is folded. */
  readonly detail?: string;
  readonly children: ReactNode;
}

export function Section({ title, detail, children }: SectionProps) {
  return (
    <details className="launch-section" open>
      <summary>
        <ChevronRight size={14} aria-hidden />
        <strong className="ellipsis">{title}</strong>
        {detail && <span className="muted ellipsis">{detail}</span>}
      </summary>
      <div className="launch-body">{children}</div>
    </details>
  );
}

interface RowProps {
  /** For the eye: each control has an accessible name of its own. */
  readonly label?: ReactNode;
  readonly children: ReactNode;
}

/** Controls side by side. Their notes wrap below them. */
export function Row({ label, children }: RowProps) {
  return (
    <div className="launch-row">
      {label && <span className="launch-label ellipsis">{label}</span>}
      {children}
    </div>
  );
}

interface EntryProps {
  readonly name: string;
  readonly type: string;
  readonly label: string;
  /** Its one field stands beside the name, not below it. */
  readonly inline?: boolean;
  readonly children: ReactNode;
}

/** Something with a name and a type: an argument or a buffer. */
export function Entry({ name, type, label, inline, children }: EntryProps) {
  return (
    <div className={`launch-entry ${inline ? 'launch-row' : ''}`} role="group" aria-label={label}>
      <div className="launch-declaration mono" title={`${type} ${name}`}>
        <strong className="ellipsis">{name}</strong>
        <span className="muted ellipsis">{type}</span>
      </div>
      {children}
    </div>
  );
}
