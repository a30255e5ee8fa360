import { Check, Plug, RefreshCw, Trash2, Unplug } from 'lucide-react';
import { rankDevices } from '../../shared/device/choice';
import type { ListedDevice } from '../../shared/device/model';
import { slurmNameOf } from '../../shared/device/host-name';
import { queueText, transferText } from '../../shared/host';
import { factsOf } from '../devices/DeviceOption';
import { pickDevice, useDevices } from '../devices/store';
import { ManualLink } from '../manual/ManualLink';
import { IconButton } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { connectHost, disconnectHost, removeHost } from './actions';
import { HOST_FIELD_ID } from './AddHost';
import { SrunOptions } from './SrunOptions';
import { WaitClock } from './WaitClock';
import { describeState } from '../devices/HostState';
import { useHosts } from '../devices/hosts';

function HostDevice({ device }: { device: ListedDevice }) {
  const picked = useDevices(({ pickedKey }) => pickedKey === device.key);
  return (
    <button
      type="button"
      className="host-device"
      title={`Run on ${device.name}`}
      aria-pressed={picked}
      onClick={() => pickDevice(picked ? undefined : device.key)}
    >
      <span className="ellipsis">{device.name}</span>
      {picked && <Check size={14} aria-hidden />}
      <small className="muted">{factsOf(device)}</small>
    </button>
  );
}

export function HostRow({ name }: { name: string }) {
  const status = useHosts(({ statuses }) => statuses.get(name));
  const { state, icon, text } = describeState(status);
  const { system, transfer, listing, problem, queue } = status ?? {};
  const problems = problem && state !== 'released' ? [problem] : (listing?.problems ?? []);
  const { node, job } = system?.allocation ?? {};
  const facts =
    state === 'connected' &&
    system &&
    ` · ${node ? `${node}, job ${job}` : `${system.platform} ${system.arch}`}`;

  function remove() {
    // The button in focus is about to go.
    document.getElementById(HOST_FIELD_ID)?.focus();
    void attempt(() => removeHost(name));
  }

  return (
    <li className="host" aria-label={name} data-state={state}>
      <div className="host-title">
        {icon}
        <strong className="ellipsis spacer" title={name}>
          {name}
        </strong>
        {status && (
          <IconButton
            icon={RefreshCw}
            label={problem ? `Reconnect ${name}` : `Rescan ${name}`}
            onClick={() => void connectHost(name)}
          />
        )}
        <IconButton
          icon={status ? Unplug : Plug}
          label={`${status ? 'Disconnect' : 'Connect'} ${name}`}
          onClick={() => void attempt(() => (status ? disconnectHost : connectHost)(name))}
        />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={remove} />
      </div>
      <p className="muted" role="status" title={system && `Node ${system.node}, ${system.cache}`}>
        {text}
        {facts}
        {queue && ` · ${queueText(queue)}`}
      </p>
      {queue && (
        <p className="muted">
          <WaitClock {...queue} /> so far
        </p>
      )}
      {slurmNameOf(name) && <SrunOptions name={name} idle={!status || !!problem} />}
      {transfer && (
        <progress
          aria-label={transferText(name, transfer)}
          value={transfer.done}
          max={transfer.total}
        />
      )}
      {problems.map(({ message, hints = [], severity, manual }) => (
        <div key={message} className={`host-problem ${severity}`} role="alert">
          <p>{message}</p>
          {hints.map((hint) => (
            <p key={hint} className="muted">
              {hint}
            </p>
          ))}
          <ManualLink
            topic={
              manual ??
              (problem ? 'remote.md#when-it-fails' : 'drivers.md#when-a-device-is-missing')
            }
          />
        </div>
      ))}
      {rankDevices(listing?.devices ?? []).map((device) => (
        <HostDevice key={device.key} device={device} />
      ))}
    </li>
  );
}
