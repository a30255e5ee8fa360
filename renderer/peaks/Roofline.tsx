import { useState } from 'react';
import type { ListedDevice } from '../../shared/device/model';
import type { Figures } from '../../shared/peaks/model';
import {
  boundTitle,
  formatIntensity,
  place,
  PRECISIONS,
  type Placement,
  type Precision,
} from '../../shared/peaks/roofline';
import { subjectOf } from '../../shared/trace/file';
import { OUT_OF_DATE, useEditedSince } from '../job/edited';
import { useJob } from '../job/store';
import { Field, Select } from '../ui/Field';
import { RooflineChart } from './RooflineChart';
import { usePeaks, type TimedKernels } from './store';
import { useVersions } from './useVersions';

const SOURCES = { run: 'last run', bench: 'last bench' };

function Verdict({ placement, from }: { placement: Placement; from: TimedKernels['from'] }) {
  const { name, intensity, share, verdict } = placement;
  return (
    <p role="status" aria-label={`What bounds ${name}`}>
      <strong>
        {boundTitle(placement)}
        {intensity && ` at ${formatIntensity(intensity)}`}.
      </strong>{' '}
      {verdict}
      {!intensity && share && ' The chart needs both "bytes" and "flops" above zero.'}
      {from === 'run' && <span className="muted"> Bench gives a steadier time.</span>}
    </p>
  );
}

export function Roofline({ figures, device }: { figures: Figures; device: ListedDevice }) {
  const last = usePeaks((state) => state.timed);
  const timed = last?.device.key === device.key ? last : undefined;
  const edited = useEditedSince(timed?.texts);
  const [chosen, choose] = useState<string>();
  const [precisions, setPrecisions] = useState(new Map<string, Precision>());
  const jobPath = useJob((job) => job.jobPath);
  const ofThisJob = !timed || timed.jobPath === jobPath;
  const earlier = useVersions(device, timed?.entry);
  const [withVersions, setWithVersions] = useState(true);
  const versions = withVersions && ofThisJob ? [...earlier].reverse() : [];
  const versionNames = new Set(versions.map(({ name }) => name));
  const placements = [...(timed?.workloads ?? []), ...versions].map((work) =>
    place({ ...work, precision: precisions.get(work.name) ?? work.precision }, figures),
  );
  const selected = placements.find(({ name }) => name === chosen) ?? placements[0];
  const latest = selected && !versionNames.has(selected.name) ? timed : undefined;

  return (
    <div className="roofline">
      <RooflineChart {...{ figures, placements, selected, versionNames }} onSelect={choose} />
      {selected ? (
        <div className="roofline-verdict">
          <div>
            <Select
              aria-label="Kernel"
              value={selected.name}
              options={placements.map(({ name }) => name)}
              onChoose={choose}
            />
            {figures.fp64 && (
              <Select
                aria-label="Precision"
                title="The arithmetic roof to hold this kernel to"
                value={selected.precision}
                options={PRECISIONS}
                onChoose={(chosen) => setPrecisions(new Map(precisions).set(selected.name, chosen))}
              />
            )}
            <span className="muted ellipsis spacer">
              from the {latest ? SOURCES[latest.from] : 'history'} of{' '}
              {subjectOf((latest ? latest.jobPath : jobPath) ?? '')}
              {latest && edited && OUT_OF_DATE}
            </span>
            {timed && ofThisJob && earlier.length > 0 && (
              <Field label="Earlier versions">
                <input
                  type="checkbox"
                  checked={withVersions}
                  onChange={({ target }) => setWithVersions(target.checked)}
                />
              </Field>
            )}
          </div>
          <Verdict placement={selected} from={latest?.from ?? 'bench'} />
        </div>
      ) : (
        <p className="roofline-verdict muted">
          {last && `The ${SOURCES[last.from]} was on ${last.device.name}. `}
          Run or bench a job on this device to place its kernels here.
        </p>
      )}
    </div>
  );
}
