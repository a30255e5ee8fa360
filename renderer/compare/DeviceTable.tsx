import type { ReactNode } from 'react';
import { SIMULATOR_KEY, type DeviceOutcome } from '../../shared/compare/model';
import { deviceLabel, outcomeOf, ratioText, SIMULATOR_SPEED } from '../../shared/compare/wording';
import type { ListedDevice } from '../../shared/device/model';
import { formatDuration } from '../../shared/format';
import { formatRunningTime } from '../../shared/trace/untimed';
import { factsOf } from '../devices/DeviceOption';
import { useTurn } from '../tasks/turns';
import { FigureTable, ShareCell } from '../ui/FigureTable';
import { Spinner } from '../ui/Spinner';
import { setChosen, setReference, useChosenKeys, useCompareChoices } from './choice';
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

interface RowProps {
  readonly deviceKey: string;
  readonly name: string;
  readonly facts: string;
  readonly checked: boolean;
  readonly onTick: (checked: boolean) => void;
  /** What makes it the reference. */
  readonly children?: ReactNode;
}

function DeviceRow({ deviceKey, name, facts, checked, onTick, children }: RowProps) {
  const { outcomes, running } = useComparison();
  const busy = useTurn((turn) => turn.running);
  const outcome = outcomes.find(({ device }) => device.key === deviceKey);
  return (
    <tr>
      <th scope="row">
        <label className="compare-device">
          <input
            type="checkbox"
            checked={checked}
            disabled={busy}
            onChange={({ target }) => onTick(target.checked)}
          />
          <span className="ellipsis" title={name}>
            {name}
          </span>
          <small className="ellipsis muted" title={facts}>
            {facts}
          </small>
        </label>
      </th>
      <td className="words">{children}</td>
      {outcome ? <Times outcome={outcome} all={outcomes} /> : <td colSpan={TIMES.length} />}
      <td className="words">
        {outcome && <Outcome of={outcomeOf(outcome)} />}
        {running?.key === deviceKey && (
          <span className="compare-outcome">
            <Spinner /> Running
          </span>
        )}
      </td>
    </tr>
  );
}

export function DeviceTable({ devices }: { devices: readonly ListedDevice[] }) {
  const busy = useTurn((turn) => turn.running);
  const keys = useChosenKeys();
  const simulator = useCompareChoices((choices) => !!choices.simulator);
  return (
    <FigureTable label="Devices" columns={COLUMNS}>
      {devices.map((device) => (
        <DeviceRow
          key={device.key}
          deviceKey={device.key}
          name={deviceLabel(device)}
          facts={factsOf(device)}
          checked={keys.includes(device.key)}
          onTick={(checked) => setChosen(device.key, checked)}
        >
          <input
            type="radio"
            name="reference"
            aria-label={`Compare against ${deviceLabel(device)}`}
            checked={keys[0] === device.key}
            disabled={busy}
            onChange={() => setReference(device.key)}
          />
        </DeviceRow>
      ))}
      {!devices.some(({ simulator, host }) => simulator && !host) && (
        <DeviceRow
          deviceKey={SIMULATOR_KEY}
          name="Oclgrind"
          facts={`Simulator · ${SIMULATOR_SPEED}`}
          checked={simulator}
          onTick={(simulator) => useCompareChoices.setState({ simulator })}
        />
      )}
    </FigureTable>
  );
}
