import { Check, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { matchingDevices } from '../../shared/device/choice';
import { messageOf } from '../../shared/problem';
import { Button } from '../ui/Button';
import { Input } from '../ui/Field';
import { ListBox, moveInList } from '../ui/ListBox';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { CommandButton } from '../workbench/CommandButton';
import { factsOf } from './DeviceOption';
import type { DeviceEntry } from './entries';
import { applyFilter, searchDevices } from './search';
import { useDevice, useDevices } from './store';

const CHIPS = ['gpu', 'cpu', 'fp64', 'fp16', 'images'];

interface Props {
  readonly entries: readonly DeviceEntry[];
  readonly selected: string | undefined;
  readonly onSelect: (id: string) => void;
}

function narrow(entries: readonly DeviceEntry[], text: string, chips: readonly string[]) {
  if (!text.trim() && !chips.length) return { shown: entries };
  const devices = entries.flatMap(({ device }) => device ?? []);
  const { matches, error } = searchDevices(devices, text);
  const kept = applyFilter(matches, chips.join(' ')).matches;
  const shown = entries.filter(({ device }) => device && kept.includes(device));
  try {
    // It throws with the term that rejected each device.
    if (!shown.length && !error) {
      matchingDevices(matches.length ? matches : devices, matches.length ? chips.join(' ') : text);
    }
    return { shown, reason: error, invalid: !!error };
  } catch (rejection) {
    return { shown, reason: messageOf(rejection) };
  }
}

function Item({ entry: { name, device }, inUse }: { entry: DeviceEntry; inUse: boolean }) {
  return (
    <div className="device-item" title={name}>
      <span className="ellipsis">{name}</span>
      {inUse && <Check size={14} role="img" aria-label="In use" />}
      <small className="muted">{device ? factsOf(device) : 'A platform with no device'}</small>
    </div>
  );
}

export function DeviceList({ entries, selected, onSelect }: Props) {
  const [text, setText] = useState('');
  const [chips, setChips] = useState<readonly string[]>([]);
  const scanning = useDevices((state) => state.scanning);
  const inUse = useDevice();
  const { shown, reason, invalid } = narrow(entries, text, chips);
  const items = shown.map((entry) => ({
    id: entry.id,
    content: <Item entry={entry} inUse={entry.id === inUse?.key} />,
  }));
  const list = { label: 'Installed devices', items, selected, onSelect };
  const toggle = (chip: string) =>
    setChips(chips.includes(chip) ? chips.filter((other) => other !== chip) : [...chips, chip]);
  return (
    <div>
      <Toolbar label="Filter">
        <Input
          aria-label="Filter devices"
          aria-invalid={invalid}
          placeholder="Filter: mem>=4GiB"
          value={text}
          onKeyDown={(event) => moveInList(event, list)}
          onChange={({ target }) => setText(target.value)}
        />
        <CommandButton command="devices.rescan" disabled={scanning}>
          {scanning ? <Spinner /> : <RefreshCw size={13} aria-hidden />} Rescan
        </CommandButton>
      </Toolbar>
      <div className="device-chips" role="group" aria-label="Only devices with">
        {CHIPS.map((chip) => (
          <Button key={chip} aria-pressed={chips.includes(chip)} onClick={() => toggle(chip)}>
            {chip}
          </Button>
        ))}
      </div>
      {reason && (
        <div className="device-reasons" role="alert">
          {reason.split('\n').map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </div>
      )}
      {items.length > 0 && <ListBox {...list} />}
    </div>
  );
}
