import { FileWarning, SlidersHorizontal } from 'lucide-react';
import { useMemo } from 'react';
import { interpolate, type Scope } from '../../shared/expression/compile';
import { formatNumber } from '../../shared/job/fields';
import { isSingleLaunch, launchesOf } from '../../shared/job/launches';
import { paramScope } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';
import type { Job } from '../../shared/job/schema';
import { type Problem, problemsOf } from '../../shared/problem';
import { reveal, useDocumentText } from '../documents/store';
import { useJob } from '../job/store';
import { useProblems } from '../problems/store';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { BufferEntry } from './Buffer';
import { JobContext } from './context';
import { concerns } from './document';
import { JobField } from './JobField';
import { LaunchArguments, LaunchSetup } from './Launch';
import { NamedValues } from './NamedValues';
import { Row, Section } from './Section';
import { Steps } from './Steps';
import './launch.css';

const describeParam = (name: string) => (value: unknown, scope: Scope) =>
  typeof value === 'string' ? formatNumber(scope.value(name) as number) : undefined;

const describeDefine = () => (value: unknown, scope: Scope) =>
  String(value).includes('${') ? interpolate(String(value), scope) : undefined;

function Form({ job }: { job: Job }) {
  const single = isSingleLaunch(job) ? launchesOf(job.steps)[0] : undefined;
  // The buffers of a lone launch are shown with their arguments.
  const shown = Object.values(single?.step.args ?? {});
  const buffers = Object.keys(job.buffers ?? {}).filter((name) => !shown.includes(name));
  return (
    <div className="launch">
      {single && (
        <div className="launch-body launch-top">
          <LaunchSetup {...single} />
        </div>
      )}
      <Section title="Params">
        <NamedValues table="params" noun="Param" describe={describeParam} />
      </Section>
      {single ? (
        <Section title="Arguments">
          <LaunchArguments {...single} />
        </Section>
      ) : (
        <Steps steps={job.steps} path={['steps']} />
      )}
      {buffers.length > 0 && (
        <Section title={single ? 'Other buffers' : 'Buffers'}>
          {buffers.map((name) => (
            <BufferEntry key={name} name={name} />
          ))}
        </Section>
      )}
      <Section title="Build">
        <Row label="Options">
          <JobField
            path={['options']}
            label="Build options"
            placeholder="None"
            parse={String}
            describe={() => undefined}
            optional
          />
        </Row>
        <NamedValues table="defines" noun="Define" describe={describeDefine} />
      </Section>
    </div>
  );
}

function Unreadable({ problem }: { problem: Problem }) {
  return (
    <EmptyState icon={FileWarning} title="The job file has an error">
      <p>{problem.message}</p>
      <Button onClick={() => void reveal(problem)}>
        {problem.line ? `Go to line ${problem.line}` : 'Show the job file'}
      </Button>
    </EmptyState>
  );
}

function read(text: string, file: string): { job: Job; scope: Scope } | { problem: Problem } {
  try {
    const { job } = parseJob(text, file);
    return { job, scope: paramScope(job) };
  } catch (error) {
    return { problem: { file, ...problemsOf(error)[0]! } };
  }
}

/** A view of the job's document. It keeps nothing of its own: every control edits the text. */
export function LaunchPanel() {
  const jobPath = useJob((state) => state.jobPath);
  const building = useJob((state) => state.building);
  const text = useDocumentText(jobPath) ?? '';
  const reported = useProblems((state) => state.problems);
  const view = useMemo(() => {
    if (!jobPath || !text.trim()) return undefined;
    return read(text, jobPath);
  }, [jobPath, text]);

  if (!view) {
    return (
      <EmptyState icon={SlidersHorizontal} title={building ? 'Building…' : 'No kernel yet'}>
        Write or paste a kernel. Its arguments appear here once it builds.
      </EmptyState>
    );
  }
  if ('problem' in view) return <Unreadable problem={view.problem} />;
  const problems = reported.filter((problem) => problem.path && concerns(problem, text));
  return (
    <JobContext key={jobPath} value={{ ...view, problems }}>
      <Form job={view.job} />
    </JobContext>
  );
}
