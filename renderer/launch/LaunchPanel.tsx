import { FileWarning, SlidersHorizontal } from 'lucide-react';
import { useMemo } from 'react';
import { isRealGpu } from '../../shared/device/choice';
import type { Scope } from '../../shared/expression/compile';
import { withGpu } from '../../shared/job/gpu';
import { valueAt } from '../../shared/job/json';
import { parseJob } from '../../shared/job/parse';
import type { Job } from '../../shared/job/schema';
import type { Shapes } from '../../shared/job/shapes';
import { problemsOf, type Problem } from '../../shared/problem';
import { reveal, useDocuments } from '../documents/store';
import { nameProblems, withoutRepeats } from '../job-names/name-problems';
import { scopeOfJob } from '../job-names/scope';
import { useJob } from '../job/store';
import { useProblems } from '../problems/store';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Build } from './Build';
import { JobContext } from './context';
import { concerns, textOfJob } from './document';
import { guessesIn } from './edits/follow';
import { useGuesses } from './guesses';
import { useUndoKeys } from './history';
import { JobForm } from './JobForm';
import './launch.css';
import './controls.css';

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

function read(
  text: string,
  file: string,
  shapes?: Shapes,
  onGpu?: boolean,
): { job: Job; scope: Scope } | { problem: Problem } {
  try {
    const { job } = parseJob(text, file);
    return { job, scope: scopeOfJob(withGpu(job, !!onGpu), shapes) };
  } catch (error) {
    return { problem: { file, ...problemsOf(error)[0]! } };
  }
}

function NoKernel() {
  const building = useJob((state) => state.building);
  return (
    <EmptyState icon={SlidersHorizontal} title={building ? 'Building…' : 'No kernel yet'}>
      Write or paste a kernel. Its arguments appear here once it builds.
    </EmptyState>
  );
}

/** A view of the job's document. It keeps nothing of its own: every control edits the text. */
export function LaunchPanel() {
  const jobPath = useJob((state) => state.jobPath) ?? '';
  const kernels = useJob((state) => state.kernels);
  const failed = useJob((state) => state.build?.kernels.length === 0);
  const shapes = useJob((state) => state.build?.shapes);
  const onGpu = useJob((state) => isRealGpu(state.device));
  const document = useDocuments((state) => state.documents[jobPath]);
  const text = document ? textOfJob(document) : '';
  const reported = useProblems((state) => state.problems);
  const inferred = useGuesses((state) => (state.followed ? state.inferred : undefined));
  const view = useMemo(
    () => (text.trim() ? read(text, jobPath, shapes, onGpu) : undefined),
    [jobPath, text, shapes, onGpu],
  );
  const misnamed = useMemo(
    () => (view && 'job' in view ? nameProblems({ job: view.job, kernels }) : []),
    [view, kernels],
  );

  const undoKeys = useUndoKeys();

  const blank = !document?.text.trim();
  if (!view || (blank && !failed)) return <NoKernel />;
  if ('problem' in view) return <Unreadable problem={view.problem} />;
  const current = reported.filter((problem) => problem.path && concerns(problem, text));
  const problems = [...current, ...withoutRepeats(misnamed, current)];
  const kernel = kernels.find(({ name }) => name === valueAt(view.job, ['steps', 0, 'kernel']));
  const guesses = inferred && kernel ? guessesIn(view.job, kernel, inferred) : [];
  const unbuilt = !kernels.length && !view.job.steps.length && !view.job.buffers;
  return (
    <JobContext key={jobPath} value={{ ...view, kernels, problems, guesses }}>
      <div className="launch" tabIndex={-1} {...undoKeys}>
        {unbuilt ? <NoKernel /> : <JobForm />}
        <Build />
      </div>
    </JobContext>
  );
}
