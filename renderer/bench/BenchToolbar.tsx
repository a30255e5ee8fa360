import { Download, Gauge } from 'lucide-react';
import { useMemo } from 'react';
import { parseSweepValues, suggestSweep, SWEEP_FORMS } from '../../shared/bench/sweep';
import { DEFAULT_RULE } from '../../shared/statistics/stopping';
import { useDocumentText } from '../documents/store';
import { useJob } from '../job/store';
import { CommitInput, Field, Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { paramsOf } from './params';
import { TIME_LIMIT } from './settings';
import { canSaveBaseline, chooseSweep, useBench, useBenchSettings, useBenchChoices } from './store';

function SweepFields({ jobPath }: { jobPath: string }) {
  const text = useDocumentText(jobPath);
  const params = useMemo(() => paramsOf(text, jobPath), [text, jobPath]);
  const stored = useBenchChoices(({ sweeps }) => sweeps[jobPath]);
  const choice = stored && Object.hasOwn(params, stored.param) ? stored : undefined;
  const choose = (param: string) =>
    chooseSweep(jobPath, param ? { param, values: suggestSweep(params[param]!) } : undefined);
  function setValues(values: string) {
    // Kept even if wrong, to be corrected and not typed again.
    chooseSweep(jobPath, { param: choice!.param, values });
    void attempt(() => parseSweepValues(values));
  }
  return (
    <>
      <Select
        aria-label="Sweep"
        title="Measure at several values of one of the job's params"
        value={choice?.param ?? ''}
        options={[
          ['', 'No sweep'],
          ...Object.keys(params).map((name) => [name, `Sweep ${name}`] as const),
        ]}
        onChoose={choose}
      />
      {choice && (
        <CommitInput
          className="bench-values"
          aria-label="Values to sweep"
          title={SWEEP_FORMS}
          value={choice.values}
          onCommit={setValues}
        />
      )}
    </>
  );
}

export function BenchToolbar() {
  const { cache = 'warm', maxSeconds = DEFAULT_RULE.maxSeconds } = useBenchSettings();
  const jobPath = useJob((job) => job.jobPath);
  const savable = useBench(canSaveBaseline);
  return (
    <Toolbar label="Bench settings">
      <Select
        aria-label="Cache"
        title="Cold empties the device's caches before each sample"
        value={cache}
        options={[
          ['warm', 'Warm cache'],
          ['cold', 'Cold cache'],
        ]}
        onChoose={(cache) => useBenchSettings.setState({ cache })}
      />
      <Field label="Up to">
        <CommitInput
          className="bench-limit"
          title="Sampling ends after this many seconds, if the noise has not settled before"
          value={`${maxSeconds} s`}
          onCommit={(text) => void attempt(() => TIME_LIMIT.write(text))}
        />
      </Field>
      {jobPath && <SweepFields jobPath={jobPath} />}
      <span className="spacer" />
      <CommandButton command="peaks.show" variant="quiet" icon={Gauge} aria-label="Roofline" />
      <CommandButton
        command="bench.saveBaseline"
        variant="quiet"
        icon={Download}
        aria-label="Save baseline file"
        disabled={!savable}
      />
    </Toolbar>
  );
}
