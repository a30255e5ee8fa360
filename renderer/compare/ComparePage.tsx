import { GitCompareArrows, Play } from 'lucide-react';
import type { DeviceOutcome } from '../../shared/compare/model';
import { deviceLabel } from '../../shared/compare/wording';
import { baseName } from '../../shared/paths';
import type { Problem } from '../../shared/problem';
import { useDevices } from '../devices/store';
import { useEditedSince } from '../job/edited';
import { useJob } from '../job/store';
import { ProblemRow } from '../problems/ProblemRow';
import { TaskButton } from '../tasks/TaskButton';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { Toolbar } from '../ui/Toolbar';
import { BufferDifferences } from './BufferDifferences';
import { useChosenKeys, useCompareChoices } from './choice';
import { DeviceTable } from './DeviceTable';
import { KernelTable } from './KernelTable';
import { SimulatorOffer } from './SimulatorOffer';
import { useComparison } from './store';
import { ToleranceFields } from './ToleranceFields';
import './compare.css';

const MAX_PROBLEMS = 20;

/** The buttons of a mismatch and of an element lead to Results, which hold another run. */
const Problems = ({ of }: { of: readonly Problem[] }) =>
  of.length > 0 && (
    <ul>
      {of.slice(0, MAX_PROBLEMS).map((problem, index) => (
        <ProblemRow key={index} problem={{ ...problem, mismatch: undefined, element: undefined }} />
      ))}
    </ul>
  );

function DeviceSection({ device, role, problems, buffers }: DeviceOutcome) {
  if (role !== 'compared' && !problems.length) return null;
  return (
    <section aria-label={deviceLabel(device)}>
      <h3>{deviceLabel(device)}</h3>
      <Problems of={problems} />
      {buffers.map((buffer) => (
        <BufferDifferences key={buffer.name} {...{ buffer, device }} />
      ))}
      {role === 'compared' && !buffers.length && (
        <p className="muted">The job changes no buffer.</p>
      )}
    </section>
  );
}

function useCaveat(): string | undefined {
  const { jobPath, texts, report, outcomes } = useComparison();
  const activePath = useJob((job) => job.jobPath);
  const edited = useEditedSince(texts);
  const deviceCount = useDevices(({ listing }) => listing?.devices.length ?? 0);
  const simulator = useCompareChoices((choices) => choices.simulator);
  const chosen = useChosenKeys().length + (simulator ? 1 : 0);
  if (outcomes.length && jobPath !== activePath) return `This compares ${baseName(jobPath!)}.`;
  if (outcomes.length && edited) return 'The job has changed since this comparison.';
  if (report?.stopped) return 'Stopped before every device had run.';
  // With only one, the simulator is on offer.
  return deviceCount > 1 && chosen < 2 ? 'Tick two devices or more.' : undefined;
}

export function ComparePage() {
  const { outcomes, running, report } = useComparison();
  const devices = useDevices(({ listing }) => listing?.devices);
  const jobPath = useJob((job) => job.jobPath);
  const caveat = useCaveat();
  return (
    <div className="compare-page">
      <Toolbar label="Compare">
        <TaskButton command="compare.start" icon={Play}>
          Run on each device
        </TaskButton>
        <span className="spacer ellipsis muted">{jobPath && baseName(jobPath)}</span>
        <ToleranceFields />
      </Toolbar>
      {caveat && <Banner>{caveat}</Banner>}
      <div className="compare-body" role="region" aria-label="Comparison" tabIndex={0}>
        <DeviceTable devices={devices ?? []} />
        <SimulatorOffer />
        <Problems of={outcomes.length ? (report?.absent ?? []) : (report?.problems ?? [])} />
        <KernelTable outcomes={outcomes} />
        {outcomes.map((outcome) => (
          <DeviceSection key={outcome.device.key} {...outcome} />
        ))}
        {!report && !running && (
          <EmptyState icon={GitCompareArrows} title="Nothing compared yet">
            Each ticked device runs the job with the same inputs. Its outputs are compared with
            those of the reference.
          </EmptyState>
        )}
      </div>
    </div>
  );
}
