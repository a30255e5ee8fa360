import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './Banner.css';

/** A caveat about what a panel shows, with what to do about it. */
export function Banner({ children, action }: { children: ReactNode; action?: ReactNode }) {
  return (
    <div className="banner" role="note">
      <TriangleAlert size={14} aria-hidden />
      <span className="spacer">{children}</span>
      {action}
    </div>
  );
}
