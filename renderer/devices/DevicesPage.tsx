import { Cpu } from 'lucide-react';
import { useMemo, useState } from 'react';
import { isError } from '../../shared/problem';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { DeviceDetails } from './DeviceDetails';
import { DeviceList } from './DeviceList';
import { entriesOf } from './entries';
import { useDevice, useDevices } from './store';
import './DevicesPage.css';

export function DevicesPage() {
  const listing = useDevices((state) => state.listing);
  const inUse = useDevice();
  const [selected, setSelected] = useState<string>();
  const entries = useMemo(() => (listing ? entriesOf(listing) : []), [listing]);
  if (!listing) return <EmptyState icon={Cpu} title="Looking for devices…" />;
  const entry = entries.find(({ id }) => id === (selected ?? inUse?.key)) ?? entries[0];
  const advice = listing.problems.filter(isError).flatMap(({ hints = [] }) => hints);
  return (
    <div className="list-page">
      <DeviceList entries={entries} selected={entry?.id} onSelect={setSelected} />
      <div>
        {listing.problems.map((problem, index) => (
          <Banner key={index}>
            {problem.message} {(entry || !isError(problem)) && problem.hints?.join(' ')}
          </Banner>
        ))}
        {entry ? (
          <DeviceDetails entry={entry} entries={entries} />
        ) : (
          <EmptyState icon={Cpu} title="Install a driver, then press Rescan">
            {advice.map((hint) => (
              <p key={hint}>{hint}</p>
            ))}
          </EmptyState>
        )}
      </div>
    </div>
  );
}
