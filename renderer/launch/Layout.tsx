import { formatBytes } from '../../shared/format';
import type { ClType } from '../../shared/types/model';
import { layoutRows, paddingBytes } from '../../shared/types/rows';

/** Where a struct's fields lie on the device, with the bytes between them. */
export function Layout({ type }: { type?: ClType }) {
  if (type?.kind !== 'struct') return null;
  const rows = layoutRows(type);
  const padding = paddingBytes(type);
  const percent = (bytes: number) => `${(100 * bytes) / type.size}%`;
  return (
    <details className="launch-layout">
      <summary>
        Layout: {formatBytes(type.size)},{' '}
        {padding ? `${formatBytes(padding)} of it padding` : 'no padding'}
      </summary>
      <table aria-label={`Layout of ${type.name}`}>
        <thead>
          <tr>
            <th>Offset</th>
            <th>Size</th>
            <th>Field</th>
            <th>Aligned to {type.align}</th>
          </tr>
        </thead>
        <tbody className="mono">
          {rows.map(({ kind, name, type: member, offset, size, depth }, i) => (
            <tr key={i} data-kind={kind}>
              <td>{offset}</td>
              <td>{size}</td>
              <td style={{ paddingLeft: 8 * (depth + 1) }} title={`${member} ${name}`}>
                {kind === 'padding' ? 'padding' : name.split('.').at(-1)}{' '}
                <span className="muted">{member}</span>
              </td>
              <td>
                <div
                  className="launch-bytes"
                  style={{ marginLeft: percent(offset), width: percent(size) }}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
