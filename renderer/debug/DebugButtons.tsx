import { Bug } from 'lucide-react';
import type { ComponentProps } from 'react';
import { itemText } from '../../shared/debug/model';
import type { Problem } from '../../shared/problem';
import { useTurn } from '../tasks/turns';
import { Button } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { debugFinding, debugWriter } from './actions';

const WHO_WROTE = 'Debug the work-item that wrote this';

function DebugButton({ run, ...rest }: ComponentProps<typeof Button> & { run: () => unknown }) {
  const running = useTurn((turn) => turn.running);
  return <Button icon={Bug} aria-disabled={running} onClick={() => void attempt(run)} {...rest} />;
}

export function DebugProblem({ problem }: { problem: Problem }) {
  const { mismatch, element = mismatch, workItem } = problem;
  if (workItem)
    return (
      <DebugButton run={() => debugFinding(problem)}>
        Debug work-item {itemText(workItem.id)}
      </DebugButton>
    );
  return element && <DebugButton run={() => debugWriter(element)}>{WHO_WROTE}</DebugButton>;
}

export function DebugElement(element: { buffer: string; index: number }) {
  return (
    <DebugButton
      variant="quiet"
      className="debug-element"
      title={WHO_WROTE}
      aria-label={WHO_WROTE}
      run={() => debugWriter(element)}
    >
      Debug
    </DebugButton>
  );
}
