import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import './EmptyState.css';

interface Props {
  readonly icon?: LucideIcon;
  readonly title: string;
  /** What to do next. */
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children }: Props) {
  return (
    <div className="empty-state">
      {Icon && <Icon size={24} strokeWidth={1.5} aria-hidden />}
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}
