import { type Cell, isCommon, type SheetGroup, type SheetRow } from '../../shared/device/sheet';

function Value({ cell, row }: { cell: Cell; row: SheetRow }) {
  if (cell === undefined) return <span className="muted">Not reported</span>;
  if (typeof cell === 'string') return cell;
  if (!cell.length) return <span className="muted">–</span>;
  return (
    <ul>
      {cell.map((item, index) => (
        <li key={index}>{isCommon(row.cells, item) ? item : <mark>{item}</mark>}</li>
      ))}
    </ul>
  );
}

interface Props {
  readonly names: readonly string[];
  readonly groups: readonly SheetGroup[];
}

export function PropertyTable({ names, groups }: Props) {
  return (
    <div className="property-sheet" role="region" aria-label="Properties" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Property</th>
            {names.map((name, index) => (
              <th key={index} scope="col" className="ellipsis" title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        {groups.map(({ title, rows }) => (
          <tbody key={title}>
            <tr className="property-group">
              <th scope="rowgroup" colSpan={names.length + 1}>
                {title}
              </th>
            </tr>
            {rows.map((row) => (
              <tr key={row.name} className={row.differs ? 'differs' : undefined}>
                <th scope="row">
                  {row.label}{' '}
                  <code className="ellipsis muted" title={row.name}>
                    {row.name}
                  </code>
                </th>
                {row.cells.map((cell, index) => (
                  <td key={index}>
                    <Value cell={cell} row={row} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}
