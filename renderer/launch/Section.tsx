import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface SectionProps {
  readonly title: string;
  /** Shown after the title, also while the section is folded. */
  readonly detail?: string;
  /** At the end of the title's line. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, detail, actions, children }: SectionProps) {
  return (
    <section className="launch-section" aria-label={title}>
      <details open>
        <summary>
          <ChevronRight size={14} aria-hidden />
          <strong>{title}</strong>
          {detail && <span className="muted">{detail}</span>}
        </summary>
        <div className="launch-body">{children}</div>
      </details>
      {actions && <div className="launch-actions">{actions}</div>}
    </section>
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
      {label && <span className="launch-label">{label}</span>}
      {children}
    </div>
  );
}

interface EntryProps extends ComponentProps<'div'> {
  readonly name: string;
  readonly type: string;
  readonly label: string;
  /** Its one field stands beside the name, not below it. */
  readonly inline?: boolean;
  /** At the end of the name's line. */
  readonly actions?: ReactNode;
}

/** Something with a name and a type: an argument or an expectation. */
export function Entry({ name, type, label, inline, actions, children, ...rest }: EntryProps) {
  return (
    <div
      className={`launch-entry ${inline ? 'launch-row' : ''}`}
      role="group"
      aria-label={label}
      {...rest}
    >
      <div className="launch-declaration mono">
        <span className="spacer">
          <strong>{name}</strong> <span className="muted">{type}</span>
        </span>
        {actions}
      </div>
      {children}
    </div>
  );
}
