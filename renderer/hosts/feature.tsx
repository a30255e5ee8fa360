import { Server } from 'lucide-react';
import { flushSync } from 'react-dom';
import { hostOfKey } from '../../shared/device/host-name';
import { transferText } from '../../shared/host';
import { recordChange, useHosts } from '../devices/hosts';
import { describeState } from '../devices/HostState';
import { setHostListings, useDevices } from '../devices/store';
import type { Feature } from '../feature';
import { bridge } from '../ipc';
import { freshBuild } from '../tasks/build';
import { EmptyState } from '../ui/EmptyState';
import { showSidebar } from '../workbench/layout';
import { persistStore } from '../workbench/persist';
import { HOSTS } from '../workbench/slices';
import { connectSwitchedOn } from './actions';
import { AddHost, HOST_FIELD_ID } from './AddHost';
import { HostRow } from './HostRow';
import { WaitClock } from './WaitClock';
import './hosts.css';

function HostsView() {
  const hosts = useHosts((state) => state.hosts);
  return (
    <>
      <AddHost />
      {hosts.length ? (
        <ul>
          {hosts.map(({ name }) => (
            <HostRow key={name} name={name} />
          ))}
        </ul>
      ) : (
        <EmptyState icon={Server} title="Use another machine's GPU">
          Add a host that ssh can log in to with a key, or a Slurm partition as slurm:PARTITION or
          slurm:PARTITION@LOGIN. It needs Node 18 or newer and an OpenCL driver.
        </EmptyState>
      )}
    </>
  );
}

/** The chosen device's host, any other while a file travels, and one of those that wait in a queue. */
function HostStatusItems() {
  const chosen = useDevices(({ pickedKey }) => hostOfKey(pickedKey));
  const statuses = useHosts((state) => state.statuses);
  const waiting = [chosen ?? '', ...statuses.keys()].find((name) => statuses.get(name)?.queue);
  const shown = [...statuses].filter(
    ([name, { transfer }]) => transfer || name === chosen || name === waiting,
  );
  return shown.map(([name, status]) => {
    const { state, icon, text } = describeState(status);
    const label = state === 'connected' ? name : `${name}: ${text}`;
    return (
      <button
        key={name}
        type="button"
        className={`status-item host-status ${status.problem && state !== 'released' ? 'failed' : ''}`}
        title="Show the hosts"
        onClick={() => showSidebar('hosts')}
      >
        {icon}
        <span className="ellipsis">
          {status.transfer ? transferText(name, status.transfer) : label}
        </span>
        {status.queue && <WaitClock {...status.queue} />}
      </button>
    );
  });
}

function addHost(): void {
  flushSync(() => showSidebar('hosts'));
  document.getElementById(HOST_FIELD_ID)?.focus();
}

function start(): Promise<void> {
  persistStore(useHosts, HOSTS);
  bridge.on('host', recordChange);
  useHosts.subscribe(({ statuses }, before) => {
    setHostListings([...statuses.values()].flatMap(({ listing }) => listing ?? []));
    // The editor's builds wait out a failed login.
    const chosen = hostOfKey(useDevices.getState().pickedKey) ?? '';
    const [now, was] = [statuses, before.statuses].map((all) => all.get(chosen)?.state);
    if (now === 'connected' && was !== now) void freshBuild();
  });
  useDevices.subscribe(({ scanning, listing }, before) => {
    if (scanning && !before.scanning && listing) void connectSwitchedOn({ rescan: true });
  });
  return connectSwitchedOn({ rescan: false });
}

export const feature: Feature = {
  order: 9,
  sidebarViews: [{ id: 'hosts', title: 'Hosts', icon: Server, component: HostsView }],
  status: HostStatusItems,
  commands: [{ id: 'hosts.add', title: 'Add a Host…', menu: 'Run', section: 90, run: addHost }],
  start,
};
