import { useState } from 'react';
import type { BufferComparison, Stretch } from '../../shared/compare/model';
import { elementText, toleranceText, ulpText, verdictText } from '../../shared/compare/wording';
import type { ListedDevice } from '../../shared/device/model';
import { formatCount } from '../../shared/format';
import { FigureTable } from '../ui/FigureTable';
import { inspect, useInspection } from './inspection';
import { Inspector } from './Inspector';
import { Outcome } from './Outcome';
import { useComparison } from './store';

const COLUMNS = [
  'Elements',
  'Differ',
  'Too far',
  'Worst',
  'Absolute',
  { words: 'First' },
  'Here',
  'Reference',
];
const FEW_ROWS = 5;

const rangeText = ({ start, end }: Stretch) =>
  end - start > 1 ? `${formatCount(start)} – ${formatCount(end - 1)}` : formatCount(start);

const roughly = (error: number | string) =>
  typeof error === 'number' ? error.toPrecision(3) : error;

/** The buffer from left to right. A mark is as high as the share of its elements that differ. */
function Strip({ buffer: { name, length, stretches } }: { buffer: BufferComparison }) {
  return (
    <div className="compare-strip" role="img" aria-label={`Where ${name} differs`}>
      {stretches.map((stretch) => {
        const { start, end, beyond, difference } = stretch;
        return (
          <i
            key={start}
            className={beyond ? 'different' : ''}
            title={`${rangeText(stretch)}: ${formatCount(difference.count)} by up to ${ulpText(difference)}`}
            style={{
              left: `${(100 * start) / length}%`,
              width: `${(100 * (end - start)) / length}%`,
              height: `${30 + (70 * difference.count) / (end - start)}%`,
            }}
          />
        );
      })}
    </div>
  );
}

function StretchRow({ stretch, onOpen }: { stretch: Stretch; onOpen?: (index: number) => void }) {
  const { difference, beyond } = stretch;
  const first = beyond ?? difference;
  return (
    <tr>
      <th scope="row">{rangeText(stretch)}</th>
      <td>{formatCount(difference.count)}</td>
      <td className={beyond ? 'different' : 'muted'}>{formatCount(beyond?.count ?? 0)}</td>
      <td>{ulpText(difference)}</td>
      <td>{roughly(difference.worst.absolute)}</td>
      <td className="words mono">
        {onOpen ? (
          <button
            type="button"
            className="link"
            title="Show every device's value, and the inputs"
            onClick={() => onOpen(first.index)}
          >
            {elementText(first)}
          </button>
        ) : (
          elementText(first)
        )}
      </td>
      <td className="mono">{first.actual}</td>
      <td className="mono">{first.expected}</td>
    </tr>
  );
}

export function BufferDifferences({
  buffer,
  device,
}: {
  buffer: BufferComparison;
  device: ListedDevice;
}) {
  const { name, verdict, tolerance, stretches } = buffer;
  const { report } = useComparison();
  const open = useInspection(
    (at) => at.report === report && at.buffer === name && at.deviceKey === device.key,
  );
  const onOpen =
    report?.held && ((index: number) => void inspect(report, { device, buffer: name, index }));
  const [all, setAll] = useState(false);
  const worstFirst = [...stretches].sort((a, b) => Number(!a.beyond) - Number(!b.beyond));
  return (
    <div className="compare-buffer" role="group" aria-label={name}>
      <p>
        <code>{name}</code>
        <Outcome of={verdict} />
        {verdict !== 'identical' && (
          <>
            <span>{verdictText(buffer)}</span>
            <span className="muted">Tolerance: {toleranceText(tolerance)}</span>
          </>
        )}
      </p>
      {stretches.length > 0 && (
        <>
          <Strip buffer={buffer} />
          {open && report && <Inspector report={report} buffer={name} />}
          <FigureTable label={`Differences in ${name}`} columns={COLUMNS}>
            {worstFirst.slice(0, all ? undefined : FEW_ROWS).map((stretch) => (
              <StretchRow key={stretch.start} {...{ stretch, onOpen }} />
            ))}
          </FigureTable>
        </>
      )}
      {stretches.length > FEW_ROWS && (
        <button type="button" className="link" onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${stretches.length} ranges`}
        </button>
      )}
    </div>
  );
}
