import { Fragment, useEffect } from 'react';
import { ALL_KERNELS } from '../../shared/bench/comparison';
import type { Measurement } from '../../shared/bench/model';
import { describeMethod, FIGURES, figuresFor, timingsOf } from '../../shared/bench/text';
import { compareEntries, referenceOf } from '../../shared/history/judge';
import { PinButton } from '../history/PinButton';
import { followHistory, showEntry, useHistory } from '../history/store';
import { VerdictLabel } from '../history/VerdictLabel';
import { Banner } from '../ui/Banner';
import { Distribution, SampleSeries } from './Distribution';
import { KernelChoice, useKernel } from './KernelChoice';
import { useBench, useBenchChoices } from './store';
import { TimingTable } from './TimingTable';

/** The shown measurement in its job's history, once that is listed. */
function useEntry() {
  useEffect(() => followHistory(), []);
  const { report, jobPath } = useBench();
  const { history, jobPath: listedJob } = useHistory();
  const entry = history?.entries.find(({ id }) => id === report?.entry && jobPath === listedJob);
  return { history, entry };
}

/** The earlier measurement that an entry is held against. */
function referenceFor({ history, entry }: ReturnType<typeof useEntry>) {
  const reference = history && entry && referenceOf(history, entry);
  const comparison = reference?.measurement && compareEntries(reference, entry!);
  if (!comparison) return undefined;
  const name = reference.id === history!.pinned ? 'the baseline' : `#${reference.id}`;
  return { name, comparison, timings: timingsOf(reference.measurement!), entry: entry!.id };
}

export function MeasurementView({ measurement }: { measurement: Measurement }) {
  const device = useBench((bench) => bench.report?.device);
  const timings = timingsOf(measurement);
  const names = timings.map(({ name }) => name);
  const kernel = useKernel(names);
  const timing = timings[names.indexOf(kernel)]!;
  const { history, entry } = useEntry();
  const reference = referenceFor({ history, entry });
  const { kernels, total, differences = [] } = reference?.comparison ?? {};
  const change = kernel === ALL_KERNELS ? total : kernels?.find(({ name }) => name === kernel);
  // One that is far off would squeeze both distributions into two lines.
  const near = change && Math.max(change.ratio, 1 / change.ratio) < 3;
  const earlier = near ? reference?.timings.find(({ name }) => name === kernel) : undefined;
  const method = `${describeMethod(measurement)} On ${device?.name}.`;

  return (
    <>
      {differences.length > 0 && (
        <Banner>
          Against {reference!.name}: {differences.join(' ')}
        </Banner>
      )}
      <div className="bench-body">
        <div className="bench-summary">
          <section aria-label="Figures">
            <header>
              <strong title={`${FIGURES.median.meaning}, as a median`}>
                {FIGURES.median.text(timing)}
              </strong>
              <KernelChoice names={names} />
            </header>
            {change && (
              <button
                type="button"
                className="bench-verdict"
                title="Show what changed"
                onClick={() => showEntry(reference!.entry)}
              >
                <VerdictLabel change={change} of={reference!.comparison} />
                <span className="muted ellipsis">against {reference!.name}</span>
              </button>
            )}
            <dl>
              {figuresFor([timing])
                .filter((figure) => figure !== FIGURES.median)
                .map(({ title, meaning, text }) => (
                  <Fragment key={title}>
                    <dt title={meaning}>{title}</dt>
                    <dd>{text(timing)}</dd>
                  </Fragment>
                ))}
            </dl>
          </section>
          <Distribution
            timing={timing}
            earlier={earlier && { timing: earlier, name: reference!.name }}
          />
          <div className="bench-series">
            <SampleSeries timing={timing} />
          </div>
        </div>
        {timings.length > 1 && (
          <TimingTable
            heading="Kernel"
            rows={timings.map((timing) => ({ label: timing.name, timing }))}
            selected={names.indexOf(kernel)}
            onSelect={(row) => useBenchChoices.setState({ kernel: names[row] })}
          />
        )}
      </div>
      <div className="bench-footer">
        <span className="ellipsis spacer" role="status" aria-label="Method" title={method}>
          {method}
        </span>
        {entry && <PinButton id={entry.id} />}
      </div>
    </>
  );
}
