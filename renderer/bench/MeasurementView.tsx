import { Fragment, useEffect } from 'react';
import { describeTurns, type Against } from '../../shared/bench/against';
import { ALL_KERNELS, noticesOf } from '../../shared/bench/comparison';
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

/** The version that ran in turns with this one or, failing that, an earlier measurement. */
function referenceFor({ history, entry }: ReturnType<typeof useEntry>, against?: Against) {
  const nameOf = (id?: number) => (id === history?.pinned ? 'the baseline' : `#${id}`);
  if (against) return { ...against, name: nameOf(against.entry) };
  const reference = history && entry && referenceOf(history, entry);
  const comparison = reference?.measurement && compareEntries(reference, entry!);
  if (!comparison) return undefined;
  return { name: nameOf(reference.id), comparison, measurement: reference.measurement! };
}

export function MeasurementView({ measurement }: { measurement: Measurement }) {
  const { device, against } = useBench((bench) => bench.report) ?? {};
  const timings = timingsOf(measurement);
  const names = timings.map(({ name }) => name);
  const kernel = useKernel(names);
  const timing = timings[names.indexOf(kernel)]!;
  const { history, entry } = useEntry();
  const reference = referenceFor({ history, entry }, against);
  const { kernels, total } = reference?.comparison ?? {};
  const notices = reference ? noticesOf(reference.comparison) : [];
  const whole = kernel === ALL_KERNELS || timings.length === 1;
  const change = kernels?.find(({ name }) => name === kernel) ?? (whole ? total : undefined);
  // One that is far off would squeeze both distributions into two lines.
  const near = change && Math.max(change.ratio, 1 / change.ratio) < 3;
  const earlier = near
    ? timingsOf(reference!.measurement).find(({ name }) => name === kernel)
    : undefined;
  const method = [
    against && describeTurns(against.comparison),
    describeMethod(measurement),
    `On ${device?.name}.`,
  ]
    .filter(Boolean)
    .join(' ');

  return (
    <>
      {notices.length > 0 && (
        <Banner>
          Against {reference!.name}: {notices.join(' ')}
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
                onClick={() => entry && showEntry(entry.id)}
              >
                <VerdictLabel change={change} of={reference!.comparison} />
                <span className="muted">against {reference!.name}</span>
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
        <span className="spacer" role="status" aria-label="Method">
          {method}
        </span>
        {entry && <PinButton id={entry.id} />}
      </div>
    </>
  );
}
