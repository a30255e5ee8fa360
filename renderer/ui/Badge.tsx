import type { ReactNode } from 'react';
import './Badge.css';

export function Badge({ tone, children }: { tone?: 'error' | 'warning'; children: ReactNode }) {
  return <span className={`badge ${tone ?? ''}`}>{children}</span>;
}
