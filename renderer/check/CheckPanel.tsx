import { CircleAlert, CircleCheck, CircleX, Cpu, ShieldCheck, Zap } from 'lucide-react';
import { isFinding, type CheckReport } from '../../shared/check/model';
import { checkVerdict } from '../../shared/check/wording';
import { isError } from '../../shared/problem';
import { useChangedSince } from '../job/edited';
import { useJob } from '../job/store';
import { Log } from '../output/Log';
import { TaskButton } from '../tasks/TaskButton';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { CheckProgressView } from './CheckProgressView';
import { Counts } from './Counts';
import { useCheck, useChecked } from './store';
import './check.css';

const QuickButton = () => (
  <TaskButton command="check.quick" icon={Zap}>
    Quick pass
  </TaskButton>
);

const SimulateButton = ({ children }: { children: string }) => (
  <TaskButton command="check.simulate" icon={Cpu}>
    {children}
  </TaskButton>
);

function NextStep({ report: { native, quick, sampled } }: { report: CheckReport }) {
  if (native ? sampled : quick) return <TaskButton command="check.start">Check all</TaskButton>;
  return native ? <SimulateButton>Ask the simulator</SimulateButton> : <QuickButton />;
}

function Verdict({ report }: { report: CheckReport }) {
  const { status, problems, native, device, leftOut, limitsOf } = report;
  let [Icon, tone] = [CircleAlert, 'unsure'];
  if (problems.some(isFinding)) [Icon, tone] = [CircleX, 'bad'];
  else if (status === 'ok') [Icon, tone] = [CircleCheck, leftOut.length ? 'unsure' : 'good'];
  const cause = problems.find((problem) => isError(problem) && !isFinding(problem));
  return (
    <div className={`check-verdict ${tone}`}>
      <Icon size={16} aria-hidden />
      <div className="spacer" role="status" aria-label="Check's verdict">
        <strong>{checkVerdict(report)}</strong>
        {cause && <p>{cause.message}</p>}
        {leftOut.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {!cause && native && <p className="muted">On {device?.name}, with probes.</p>}
        {!cause && limitsOf && <p className="muted">In Oclgrind, with the limits of {limitsOf}.</p>}
      </div>
      <NextStep report={report} />
    </div>
  );
}

export function CheckPanel() {
  const underWay = useCheck((check) => check.underWay);
  const jobPath = useJob((job) => job.jobPath);
  const { report, texts } = useChecked((byJob) => byJob[jobPath ?? '']) ?? {};
  const changed = useChangedSince(texts);
  if (underWay) return <CheckProgressView underWay={underWay} />;
  if (!report) {
    return (
      <EmptyState icon={ShieldCheck} title="Not checked yet">
        <p className="check-invitation">
          Check runs the job on its device, and finds the lines of out-of-bounds accesses, races,
          divergent barriers, uninitialised values, NaNs, overflows and endless loops.
        </p>
        <TaskButton command="check.start" icon={ShieldCheck}>
          Check all
        </TaskButton>{' '}
        <SimulateButton>Use the simulator</SimulateButton>
      </EmptyState>
    );
  }
  return (
    <>
      {changed && <Banner>{changed} has changed since this check.</Banner>}
      <Verdict report={report} />
      {report.kernels.map((kernel) => (
        <Counts key={kernel.name} kernel={kernel} />
      ))}
      {report.printf && <Log title="Kernel printf" text={report.printf} />}
    </>
  );
}
