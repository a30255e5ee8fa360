import { Zap } from 'lucide-react';
import { useEffect, useState } from 'react';
import { isLarge } from '../../shared/check/model';
import { formatCount, plural } from '../../shared/format';
import type { UnderWay } from '../tasks/create';
import { Button } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { switchToQuickPass } from './actions';
import { describeCheck } from './store';

/** After this long, a check is worth cutting short whatever its size. */
const SLOW_SECONDS = 3;

function useSecondsSince(began: number): number {
  const [now, setNow] = useState(began);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.floor((now - began) / 1000));
}

export function CheckProgressView({ underWay }: { underWay: UnderWay<'job.check'> }) {
  const { workload, launch = 0, findings = [], native } = underWay.progress ?? {};
  const { quick } = underWay.request;
  const seconds = useSecondsSince(underWay.began);
  // Nothing tells how far one launch has come.
  const counted = !quick && workload && launch > 1 && launch <= workload.launches;
  const slow = !quick && !native && workload && (isLarge(workload) || seconds >= SLOW_SECONDS);
  const facts = [
    quick ? 'Quick pass' : workload && plural(workload.workItems, 'work-item'),
    `${formatCount(seconds)} s`,
    findings.length > 0 && `${plural(findings.length, 'finding')} so far`,
  ];
  return (
    <div className="empty-state check-progress">
      <strong>{describeCheck(underWay)}</strong>
      <progress aria-label="Check" value={counted ? (launch - 1) / workload.launches : undefined} />
      <div>{facts.filter(Boolean).join(' · ')}</div>
      {slow && (
        <>
          <div>A quick pass runs only the first and last work-group of each launch.</div>
          <Button icon={Zap} onClick={() => void attempt(switchToQuickPass)}>
            Switch to a quick pass
          </Button>
        </>
      )}
    </div>
  );
}
