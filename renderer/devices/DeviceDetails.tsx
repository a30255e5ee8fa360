import { Check, Copy, SearchX } from 'lucide-react';
import { useState } from 'react';
import { sheetOf } from '../../shared/device/sheet';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Input, Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { attempt } from '../workbench/notices';
import type { DeviceEntry } from './entries';
import { PropertyTable } from './PropertyTable';
import { pickDevice, useDevice } from './store';

function CopyButton({ columns }: { columns: readonly DeviceEntry[] }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    const all = columns.map(({ properties }) => properties);
    await navigator.clipboard.writeText(JSON.stringify(all.length > 1 ? all : all[0], null, 2));
    setCopied(true);
  }
  return (
    <Button
      icon={copied ? Check : Copy}
      onClick={() => void attempt(copy)}
      onBlur={() => setCopied(false)}
    >
      {copied ? 'Copied' : 'Copy as JSON'}
    </Button>
  );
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
        <CopyButton columns={columns} />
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
