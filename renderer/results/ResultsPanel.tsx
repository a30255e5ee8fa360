import { Table2 } from 'lucide-react';
import { formatBytes, formatShape, plural } from '../../shared/format';
import type { BufferInfo } from '../../shared/results/model';
import type { RunReport } from '../../shared/task';
import { useRun } from '../run/store';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { runCommand } from '../workbench/commands';
import { GoToElement } from './GoToElement';
import { chooseBuffer, useResults } from './store';
import { ValuesTable } from './ValuesTable';
import './results.css';

function whyEmpty(report: RunReport | undefined): string {
  if (!report) return "Press Run to see each buffer's values.";
  if (report.stopped) return 'The run was stopped before it finished.';
  return report.status === 'ok' ? 'This job has no buffers.' : 'The run failed. Problems says why.';
}

function BufferOptions({ label, buffers }: { label: string; buffers: readonly BufferInfo[] }) {
  if (!buffers.length) return null;
  return (
    <optgroup label={label}>
      {buffers.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </optgroup>
  );
}

export function ResultsPanel() {
  const report = useResults((state) => state.report);
  const shown = useResults((state) => state.shown);
  const failure = useResults((state) => state.failure);
  const running = useRun((state) => state.running);
  if (!report || !shown)
    return (
      <EmptyState icon={Table2} title={report ? 'No results' : 'No results yet'}>
        {whyEmpty(report)}
      </EmptyState>
    );

  const { name, type, shape, length } = shown.buffer;
  const size = formatBytes(length * type.size);
  return (
    <>
      <Toolbar label="Buffer on show">
        <Select
          className="results-buffer"
          aria-label="Buffer"
          value={name}
          onChange={(event) => chooseBuffer(event.target.value)}
        >
          <BufferOptions label="Outputs" buffers={report.buffers.filter(({ output }) => output)} />
          <BufferOptions label="Inputs" buffers={report.buffers.filter(({ output }) => !output)} />
        </Select>
        <span
          className="spacer ellipsis muted"
          title={`${plural(length, 'element')} of ${type.name}, ${size}`}
        >
          <code>
            {type.name}[{formatShape(shape)}]
          </code>{' '}
          · {size}
        </span>
        <GoToElement shape={shape} />
      </Toolbar>
      {failure && !running && (
        <Banner action={<Button onClick={() => runCommand('run.start')}>Recompute</Button>}>
          {failure}
        </Banner>
      )}
      <ValuesTable shown={shown} />
    </>
  );
}
