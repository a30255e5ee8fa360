import type { DeviceOutcome } from '../../shared/compare/model';
import { deviceLabel, outcomeOf, ratioText } from '../../shared/compare/wording';
import type { ListedDevice } from '../../shared/device/model';
import { formatDuration } from '../../shared/format';
import { formatRunningTime } from '../../shared/trace/untimed';
import { factsOf } from '../devices/DeviceOption';
import { useTurn } from '../tasks/turns';
import { FigureTable, ShareCell } from '../ui/FigureTable';
import { Spinner } from '../ui/Spinner';
import { setChosen, setReference, useChosenKeys } from './choice';
import { Outcome } from './Outcome';
import { useComparison } from './store';

const TIMES = ['Build', 'Transfers', 'Kernels', 'Relative'];
const COLUMNS = ['Device', { words: 'Reference' }, ...TIMES, { words: 'Outputs' }];

function Times({ outcome, all }: { outcome: DeviceOutcome; all: readonly DeviceOutcome[] }) {
  const { role, buildNs = NaN, transferNs, kernelNs, clock } = outcome;
  if (role === 'failed') return <td colSpan={TIMES.length} />;
  const finished = all.filter(({ role }) => role !== 'failed');
  return (
    <>
      <td>{formatDuration(buildNs)}</td>
      <td>{formatRunningTime(transferNs)}</td>
      <ShareCell share={kernelNs / Math.max(...finished.map(({ kernelNs }) => kernelNs || 0)) || 0}>
        {clock === 'host' && <span className="muted">host clock </span>}
        {formatRunningTime(kernelNs)}
      </ShareCell>
      <td>{ratioText(kernelNs, finished[0]!.kernelNs)}</td>
    </>
  );
}

export function DeviceTable({ devices }: { devices: readonly ListedDevice[] }) {
  const { outcomes, running } = useComparison();
  const busy = useTurn((turn) => turn.running);
  const keys = useChosenKeys();
  return (
    <FigureTable label="Devices" columns={COLUMNS}>
      {devices.map((device) => {
        const { key } = device;
        const outcome = outcomes.find((done) => done.device.key === key);
        return (
          <tr key={key}>
            <th scope="row">
              <label className="compare-device">
                <input
                  type="checkbox"
                  checked={keys.includes(key)}
                  disabled={busy}
                  onChange={({ target }) => setChosen(key, target.checked)}
                />
                <span className="ellipsis">{deviceLabel(device)}</span>
                <small className="ellipsis muted">{factsOf(device)}</small>
              </label>
            </th>
            <td className="words">
              <input
                type="radio"
                name="reference"
                aria-label={`Compare against ${deviceLabel(device)}`}
                checked={keys[0] === key}
                disabled={busy}
                onChange={() => setReference(key)}
              />
            </td>
            {outcome ? <Times outcome={outcome} all={outcomes} /> : <td colSpan={TIMES.length} />}
            <td className="words">
              {outcome && <Outcome of={outcomeOf(outcome)} />}
              {running?.key === key && (
                <span className="compare-outcome">
                  <Spinner /> Running
                </span>
              )}
            </td>
          </tr>
        );
      })}
    </FigureTable>
  );
}
