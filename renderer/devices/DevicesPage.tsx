import { Cpu } from 'lucide-react';
import { useMemo, useState } from 'react';
import { isError } from '../../shared/problem';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { DeviceDetails } from './DeviceDetails';
import { DeviceList } from './DeviceList';
import { useDevice, useDevices } from './store';
import { subjectsOf } from './subjects';
import './DevicesPage.css';

export function DevicesPage() {
  const listing = useDevices((state) => state.listing);
  const inUse = useDevice();
  const [selected, setSelected] = useState<string>();
  const subjects = useMemo(() => (listing ? subjectsOf(listing) : []), [listing]);
  if (!listing) return <EmptyState icon={Cpu} title="Looking for devices…" />;
  const subject = subjects.find(({ id }) => id === (selected ?? inUse?.key)) ?? subjects[0];
  const advice = listing.problems.filter(isError).flatMap(({ hints = [] }) => hints);
  return (
    <div className="list-page">
      <DeviceList subjects={subjects} selected={subject?.id} onSelect={setSelected} />
      <div>
        {listing.problems.map((problem, index) => (
          <Banner key={index}>
            {problem.message} {subject && isError(problem) && advice.join(' ')}
          </Banner>
        ))}
        {subject ? (
          <DeviceDetails subject={subject} subjects={subjects} />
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
