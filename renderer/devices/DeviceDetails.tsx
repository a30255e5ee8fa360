import { Check, SearchX } from 'lucide-react';
import { useState } from 'react';
import { sheetOf } from '../../shared/device/sheet';
import { Button } from '../ui/Button';
import { CopyButton } from '../ui/CopyButton';
import { EmptyState } from '../ui/EmptyState';
import { Input, Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import type { DeviceEntry } from './entries';
import { PropertyTable } from './PropertyTable';
import { pickDevice, useDevice } from './store';

function asJson(columns: readonly DeviceEntry[]): string {
  const all = columns.map(({ properties }) => properties);
  return JSON.stringify(all.length > 1 ? all : all[0], null, 2);
}

interface Props {
  readonly entry: DeviceEntry;
  readonly entries: readonly DeviceEntry[];
}

export function DeviceDetails({ entry, entries }: Props) {
  const [search, setSearch] = useState('');
  const [otherId, setOtherId] = useState('');
  const [differences, setDifferences] = useState(false);
  const inUse = useDevice()?.key === entry.id;
  const others = entries.filter(({ id, device }) => entry.device && device && id !== entry.id);
  const other = others.find(({ id }) => id === otherId);
  const columns = other ? [entry, other] : [entry];
  const groups = sheetOf(
    columns.map(({ properties }) => properties),
    { search, differencesOnly: differences && !!other },
  );
  return (
    <>
      <Toolbar label="Selected device">
        <h3 className="device-title ellipsis">{entry.name}</h3>
        {entry.device && (
          <Button
            icon={inUse ? Check : undefined}
            variant={inUse ? 'quiet' : 'primary'}
            title="Run every job on this device"
            onClick={() => pickDevice(entry.id)}
          >
            {inUse ? 'In use' : 'Use this device'}
          </Button>
        )}
        <CopyButton label="Copy as JSON" text={() => asJson(columns)} />
      </Toolbar>
      <Toolbar label="Shown properties">
        <Input
          aria-label="Search properties"
          placeholder="Search properties and values"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        {others.length > 0 && (
          <Select
            className="device-other"
            aria-label="Compare with"
            value={other?.id ?? ''}
            options={[
              ['', other ? 'No comparison' : 'Compare with…'],
              ...others.map(({ id, name }) => [id, name] as const),
            ]}
            onChoose={setOtherId}
          />
        )}
        {other && (
          <Button aria-pressed={differences} onClick={() => setDifferences(!differences)}>
            Differences only
          </Button>
        )}
      </Toolbar>
      {groups.length ? (
        <PropertyTable names={columns.map(({ name }) => name)} groups={groups} />
      ) : (
        <EmptyState icon={SearchX} title={search ? 'No property matches' : 'No differences'}>
          {search && 'Search for a word such as "local", a C name, or an extension.'}
        </EmptyState>
      )}
    </>
  );
}
