import { useEffect, useState } from 'react';
import type { QueueWait } from '../../shared/host';
import { formatClock } from '../../shared/tune/budget';

/** How long a job has been in the queue. */
export function WaitClock({ since }: QueueWait) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span role="timer">{formatClock(Math.max(0, now - since))}</span>;
}
