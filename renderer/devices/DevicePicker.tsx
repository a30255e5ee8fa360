import { ChevronDown, Cpu, Server } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import { hostOfKey } from '../../shared/device/host-name';
import { describeState } from './HostState';
import { useHosts } from './hosts';
import { Button } from '../ui/Button';
import { Input } from '../ui/Field';
import { Popover } from '../ui/Popover';
import { runCommand, tooltipOf } from '../workbench/commands';
import { DeviceOption, Option, titleOf } from './DeviceOption';
import { applyFilter, searchDevices } from './search';
import { pickDevice, useDevice, useDevices, useJobFilter } from './store';
import './DevicePicker.css';

export const PICKER_ID = 'device-picker';

const FILTER_HINT = 'Filter: gpu fp64, vendor:nvidia, mem>=4GiB';

function useAbsenceLabel(): string {
  const { listing, pickedKey } = useDevices();
  const filter = useJobFilter();
  const host = hostOfKey(pickedKey);
  const status = useHosts(({ statuses }) => statuses.get(host ?? ''));
  if (!listing) return 'Looking for devices…';
  if (host && !status?.listing) return `${host}: ${describeState(status).text}`;
  if (!listing.devices.length) return 'No OpenCL device';
  if (pickedKey) return 'The chosen device is gone';
  const elsewhere = applyFilter(listing.devices, filter ?? '').matches[0]?.host;
  return elsewhere ? `Choose a device on ${elsewhere}` : `No device matches "${filter}"`;
}

function NoDevices() {
  const { listing, scanning } = useDevices();
  return (
    <div className="device-note">
      {listing?.problems
        .flatMap(({ message, hints = [] }) => [message, ...hints])
        .map((text, index) => (
          <p key={index}>{text}</p>
        ))}
      <Button tabIndex={-1} disabled={scanning} onClick={() => runCommand('devices.rescan')}>
        Look again
      </Button>
    </div>
  );
}

export function DevicePicker() {
  const { listing, pickedKey } = useDevices();
  const device = useDevice();
  const absence = useAbsenceLabel();
  /** Absent while the list is closed. */
  const [query, setQuery] = useState<string>();
  const [cursor, setCursor] = useState(0);

  const open = query !== undefined;
  const devices = listing?.devices ?? [];
  const { matches, error } = searchDevices(devices, query ?? '');
  const offersAutomatic = !!pickedKey && !query;
  const count = matches.length + Number(offersAutomatic);
  const label = device ? titleOf(device) : absence;
  const Icon = hostOfKey(pickedKey) ? Server : Cpu;

  function show() {
    if (open) return;
    setQuery('');
    setCursor(Math.max(0, device ? devices.indexOf(device) : 0));
  }

  function choose(index: number) {
    pickDevice(matches[index]?.key);
    setQuery(undefined);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) event.preventDefault();
    if (event.key === 'Escape') setQuery(undefined);
    else if (!open && (step || event.key === 'Enter')) show();
    // What is typed next then replaces the device's name.
    else if (!open) event.currentTarget.select();
    else if (step && count) setCursor((cursor + step + count) % count);
    else if (event.key === 'Enter' && count) choose(cursor);
    else if (event.key === 'Enter' && !devices.length) runCommand('devices.rescan');
  }

  const option = (index: number) => ({
    id: `device-option-${index}`,
    active: index === cursor,
    onPoint: () => setCursor(index),
    onChoose: () => choose(index),
  });

  const field = (
    <div className="device-picker">
      <Icon size={15} aria-hidden />
      <Input
        id={PICKER_ID}
        role="combobox"
        aria-label="Device"
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls="device-options"
        aria-activedescendant={open && count ? option(cursor).id : undefined}
        aria-invalid={open ? !!error : !!listing && !device}
        title={tooltipOf('devices.pick')}
        placeholder={FILTER_HINT}
        value={query ?? label}
        onClick={show}
        onBlur={() => setQuery(undefined)}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setQuery(event.target.value);
          setCursor(0);
        }}
      />
      <ChevronDown size={14} aria-hidden />
    </div>
  );
  return (
    <Popover className="device-popup" {...{ field, open }}>
      <div id="device-options" role="listbox" aria-label="Devices">
        {matches.map((match, i) => (
          <DeviceOption key={match.key} device={match} chosen={match === device} {...option(i)} />
        ))}
        {offersAutomatic && (
          <Option
            title="Automatic"
            detail="This machine's best device that the job's filter accepts"
            {...option(matches.length)}
          />
        )}
      </div>
      {devices.length === 0 && <NoDevices />}
      {devices.length > 0 && count === 0 && (
        <p className="device-note" role="alert">
          {error ?? 'No device matches this filter.'}
        </p>
      )}
      <div className="device-footer">
        <Button variant="quiet" tabIndex={-1} icon={Server} onClick={() => runCommand('hosts.add')}>
          Add a host…
        </Button>
      </div>
    </Popover>
  );
}
