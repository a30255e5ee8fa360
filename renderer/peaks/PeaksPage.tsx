import { CircleAlert, Gauge } from 'lucide-react';
import { useEffect } from 'react';
import type { ListedDevice } from '../../shared/device/model';
import { caveatsOf } from '../../shared/peaks/caveats';
import { PEAK_NAMES, progressText, type PeaksProgress } from '../../shared/peaks/model';
import { useDevice } from '../devices/store';
import { useTurn } from '../tasks/turns';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Toolbar } from '../ui/Toolbar';
import { attempt } from '../workbench/notices';
import { PeakList } from './PeakList';
import { Roofline } from './Roofline';
import { loadPeaks, measurePeaks, usePeaks, useMeasuring } from './store';
import './peaks.css';

const WHEN = { dateStyle: 'medium', timeStyle: 'short' } as const;

function Measuring({ measuring }: PeaksProgress) {
  return (
    <EmptyState icon={Gauge} title="Measuring">
      <progress
        aria-label="Measuring peaks"
        max={PEAK_NAMES.length}
        value={measuring ? PEAK_NAMES.indexOf(measuring) : 0}
      />
      <p>{progressText({ measuring })}</p>
    </EmptyState>
  );
}

function DevicePeaks({ device }: { device: ListedDevice }) {
  const { key } = device;
  useEffect(() => void loadPeaks({ deviceKey: key }), [key]);
  const report = usePeaks(({ reports }) => reports[key]);
  const { underWay } = useMeasuring();
  const progress = underWay?.request.deviceKey === key && (underWay.progress ?? { figures: {} });
  const busy = useTurn((turn) => turn.running);
  const { peaks, problems = [] } = report ?? {};
  const notes = [
    ...problems.map(({ message, hints = [] }) => [message, ...hints].join(' ')),
    ...(peaks ? caveatsOf(peaks, device) : []),
  ];
  const replace = (
    <Button
      aria-disabled={busy}
      onClick={() => void attempt(() => measurePeaks({ deviceKey: key, replace: true }))}
    >
      Measure and replace
    </Button>
  );

  return (
    <>
      <Toolbar label="Peaks">
        <h3 className="peaks-title ellipsis">{device.name}</h3>
        {peaks && (
          <span className="muted ellipsis">
            Measured {new Date(peaks.measuredAt).toLocaleString(undefined, WHEN)}
          </span>
        )}
        <Button
          icon={Gauge}
          variant={peaks ? 'normal' : 'primary'}
          aria-disabled={busy}
          onClick={() => void attempt(() => measurePeaks({ deviceKey: key }))}
        >
          {peaks ? 'Measure again' : 'Measure'}
        </Button>
      </Toolbar>
      {!progress && notes.length > 0 && (
        <Banner action={report?.kept && replace}>{notes.join(' ')}</Banner>
      )}
      {progress ? (
        <div className="peaks-body">
          <PeakList {...progress} />
          <Measuring {...progress} />
        </div>
      ) : peaks ? (
        <div className="peaks-body">
          <PeakList figures={peaks.figures} finished />
          <Roofline figures={peaks.figures} device={device} />
        </div>
      ) : (
        report && (
          <EmptyState icon={Gauge} title="This device is not measured yet">
            Press Measure to find its bandwidth, arithmetic rates, transfer rates and launch
            latency. It takes some seconds, and is remembered. A roofline then shows what bounds
            your kernels.
          </EmptyState>
        )
      )}
    </>
  );
}

export function PeaksPage() {
  const device = useDevice();
  if (device) return <DevicePeaks device={device} />;
  return (
    <EmptyState icon={CircleAlert} title="No device">
      Choose one in the toolbar to measure it.
    </EmptyState>
  );
}
