import type { ReactNode } from 'react';
import { reveal } from '../documents/store';
import { attempt } from '../workbench/notices';

interface Props {
  readonly file: string;
  readonly line: number;
  readonly linked: boolean;
  readonly children: ReactNode;
}

export function LineLink({ file, line, linked, children }: Props) {
  if (!linked) return children;
  return (
    <button className="link" onClick={() => void attempt(() => reveal({ file, line }))}>
      {children}
    </button>
  );
}
