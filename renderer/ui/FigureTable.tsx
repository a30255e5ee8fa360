import type { CSSProperties, ReactNode } from 'react';
import './FigureTable.css';

interface Props {
  readonly label: string;
  /** A column of words is aligned to the left, as the first always is. */
  readonly columns: readonly (string | { readonly words: string })[];
  /** The rows. */
  readonly children: ReactNode;
}

/** A short table of figures. For a long one there is `VirtualTable`. */
export function FigureTable({ label, columns, children }: Props) {
  return (
    <table className="figure-table" aria-label={label}>
      <thead>
        <tr>
          {columns.map((column, i) => (
            <th key={i} scope="col" className={typeof column === 'string' ? '' : 'words'}>
              {typeof column === 'string' ? column : column.words}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** A figure on a bar. `share` is from 0 to 1. */
export function ShareCell({ share, children }: { share: number; children: ReactNode }) {
  return (
    <td className="share" style={{ '--share': share || 0 } as CSSProperties}>
      {children}
    </td>
  );
}
