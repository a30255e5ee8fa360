import type { ReactNode } from 'react';
import type { DataSample, Grid, ShownLine } from '../../shared/data/preview';
import { formatCount } from '../../shared/format';

interface GridProps {
  readonly label: string;
  readonly grid: Grid;
  /** The title of the first column. */
  readonly corner: string;
  /** Replaces a column's title. */
  readonly heading?: (column: number) => ReactNode;
  /** Whether a column is shown as left out. */
  readonly isUnused?: (column: number) => boolean;
}

/** Cells as the reader cut them out, as text. */
export function PreviewGrid({ label, grid, corner, heading, isUnused }: GridProps) {
  const { titles, width, rows } = grid;
  const classOf = (column: number) => (isUnused?.(column) ? 'unused' : undefined);
  return (
    <div className="preview-grid mono" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">{corner}</th>
            {titles.map((title, column) => (
              <th key={column} scope="col" className={classOf(column)}>
                {heading?.(column) ?? (title || (width > 1 ? column : 'Value'))}
              </th>
            ))}
            {width > titles.length && (
              <th scope="col">and {formatCount(width - titles.length)} more</th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ at, cells }) => (
            <tr key={at}>
              <th scope="row">{at}</th>
              {titles.map((_, column) => (
                <td key={column} className={classOf(column)}>
                  {cells[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface LinesProps {
  readonly label: string;
  readonly lines: readonly (ShownLine & { readonly role?: string })[];
}

export function PreviewLines({ label, lines }: LinesProps) {
  if (!lines.length) return null;
  return (
    <div className="preview-lines" role="region" aria-label={label} tabIndex={0}>
      {lines.map(({ number, text, role }, i) => (
        <p key={i}>
          <span className="muted">
            {[role, number && `line ${number}`].filter(Boolean).join(', ')}{' '}
          </span>
          <span className="mono">{text}</span>
        </p>
      ))}
    </div>
  );
}

export function Thumbnail({ width, height, data }: NonNullable<DataSample['thumbnail']>) {
  const draw = (canvas: HTMLCanvasElement | null) =>
    canvas
      ?.getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return (
    <canvas
      ref={draw}
      className="preview-picture"
      role="img"
      aria-label="The picture"
      {...{ width, height }}
    />
  );
}
