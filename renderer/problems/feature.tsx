import { CircleCheck } from 'lucide-react';
import { plural } from '../../shared/format';
import { isError } from '../../shared/problem';
import type { Feature } from '../feature';
import { Badge } from '../ui/Badge';
import { EmptyState } from '../ui/EmptyState';
import { ProblemRow } from './ProblemRow';
import { useProblems } from './store';

const MAX_ROWS = 200;

function ProblemsPanel() {
  const { problems } = useProblems();
  if (!problems.length) {
    return (
      <EmptyState icon={CircleCheck} title="No problems">
        Errors and warnings from builds and runs appear here.
      </EmptyState>
    );
  }
  return (
    <ul aria-label="Problems">
      {problems.slice(0, MAX_ROWS).map((problem, index) => (
        <ProblemRow key={index} problem={problem} />
      ))}
      {problems.length > MAX_ROWS && (
        <li className="problem muted">And {plural(problems.length - MAX_ROWS, 'other')}.</li>
      )}
    </ul>
  );
}

function ProblemCount() {
  const { problems } = useProblems();
  if (!problems.length) return null;
  return <Badge tone={problems.some(isError) ? 'error' : 'warning'}>{problems.length}</Badge>;
}

export const feature: Feature = {
  order: 60,
  panels: [
    {
      id: 'problems',
      title: 'Problems',
      docks: { write: 'right', debug: 'right', measure: 'right' },
      component: ProblemsPanel,
      badge: ProblemCount,
      key: 'Mod+Shift+M',
    },
  ],
};
