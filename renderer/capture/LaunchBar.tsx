import { useMemo } from 'react';
import type { CaptureReport } from '../../shared/capture/model';
import { formatCount } from '../../shared/format';
import { isLaunch } from '../../shared/opencl/command-types';
import { commandAt } from '../../shared/trace/columns';
import type { Trace } from '../../shared/trace/model';
import { useTurn } from '../tasks/turns';
import { useTimeline } from '../timeline/store';
import { attempt } from '../workbench/notices';
import { openFiles } from '../workspace/open';
import { captureAgain, useShownCapture } from './store';

/** Among its kernel's launches, in the order in which they were enqueued. */
function numberOf(trace: Trace, event: number): number {
  const { label } = commandAt(trace, event);
  const same = trace.commands.map((command) => isLaunch(command) && command.label === label);
  const at = trace.queued[event]!;
  const earlier = (i: number) => trace.queued[i]! < at || (trace.queued[i] === at && i <= event);
  let count = 0;
  for (let i = 0; i < trace.command.length; i++) if (same[trace.command[i]!] && earlier(i)) count++;
  return count;
}

function Offer({ capture, trace, event }: { capture: CaptureReport; trace: Trace; event: number }) {
  const busy = useTurn((turn) => turn.running);
  const launch = useMemo(() => numberOf(trace, event), [trace, event]);
  const kernel = commandAt(trace, event).label;
  const { jobs = [], jobLaunches = [] } = capture.kernels.find(({ name }) => name === kernel) ?? {};
  const job = jobs[jobLaunches.indexOf(launch)];
  const act = () =>
    job ? openFiles([job]) : !busy && captureAgain({ kernel, launch, data: true });
  return (
    <>
      <span className="ellipsis">
        Launch {formatCount(launch)} of {kernel}
      </span>
      <button
        type="button"
        className="link"
        aria-disabled={!job && busy}
        onClick={() => void attempt(act)}
      >
        {job ? 'Open its job' : 'Run again and capture this launch'}
      </button>
    </>
  );
}

/** For a capture's timeline. It is there with no selection too, so that a click moves nothing. */
export function LaunchBar() {
  const shown = useTimeline((state) => state.shown);
  const event = useTimeline((state) => state.selection?.id ?? -1);
  const capture = useShownCapture((state) => state.capture);
  if (!shown || shown.source.path !== capture?.trace) return null;
  return (
    <div className="capture-launch">
      {event >= 0 && isLaunch(commandAt(shown.trace, event)) ? (
        <Offer capture={capture} trace={shown.trace} event={event} />
      ) : (
        <span className="muted ellipsis">Select a launch to open its job, or to capture it.</span>
      )}
    </div>
  );
}
