import type { ReactNode } from 'react';
import './Toolbar.css';

/** A row of controls at the top of a panel. */
export function Toolbar({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="toolbar" role="group" aria-label={label}>
      {children}
    </div>
  );
}
