import { Camera, ChartGantt, FolderOpen, Replace, Square } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { activityOf, countsText, type CaptureReport } from '../../shared/capture/model';
import { baseName } from '../../shared/paths';
import { Log } from '../output/Log';
import { captureTopicOf } from '../manual/problem-topics';
import { ProblemRow } from '../problems/ProblemRow';
import { useTurn } from '../tasks/turns';
import { openTraceFile } from '../timeline/files';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { openPaths } from '../workspace/open';
import { CaptureFields } from './CaptureFields';
import { commandText } from './form';
import { KernelTable } from './KernelTable';
import { recallCapture, useCapturing, useShownCapture } from './store';
import './capture.css';

/** How near its end the output must be scrolled, in pixels, to follow what comes. */
const NEAR_END = 40;

const Problems = ({ problems }: Pick<CaptureReport, 'problems'>) =>
  problems.length > 0 && (
    <ul aria-label="Problems of the capture">
      {problems.map((problem, index) => (
        <ProblemRow
          key={index}
          problem={{
            ...problem,
            mismatch: undefined,
            element: undefined,
            fixes: undefined,
            manual: captureTopicOf(problem),
          }}
        />
      ))}
    </ul>
  );

function Captured({ folder = '', command, exitCode, trace, kernels, problems }: CaptureReport) {
  return (
    <section aria-label="Capture">
      <header>
        <h3 title={folder}>{baseName(folder)}</h3>
        <span className="muted ellipsis spacer">
          {commandText(command)} · exit status {exitCode}
        </span>
        {trace && (
          <Button
            variant="quiet"
            icon={ChartGantt}
            onClick={() => void attempt(() => openTraceFile(trace))}
          >
            Timeline
          </Button>
        )}
        <Button
          variant="quiet"
          icon={FolderOpen}
          title={folder}
          onClick={() => void attempt(() => openPaths([folder]))}
        >
          Files
        </Button>
      </header>
      {kernels.length > 0 && <KernelTable kernels={kernels} />}
      <Problems problems={problems} />
    </section>
  );
}

function Output({ text }: { text: string }) {
  const [box, following] = [useRef<HTMLDivElement>(null), useRef(true)];
  useEffect(() => {
    if (following.current) box.current!.scrollTop = box.current!.scrollHeight;
  }, [box, following, text]);
  return (
    <div
      ref={box}
      className="capture-output"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (following.current = scrollHeight - scrollTop - clientHeight < NEAR_END)
      }
    >
      <Log title="The application's output" text={text} />
    </div>
  );
}

export function CapturePage() {
  const { capture, failure, output } = useShownCapture();
  const { underWay } = useCapturing();
  const busy = useTurn((turn) => turn.running);
  const { progress = { phase: 'preparing' } } = underWay ?? {};
  useEffect(() => void attempt(recallCapture), []);
  return (
    <>
      <Toolbar label="Capture">
        {underWay ? (
          <CommandButton command="run.stop" icon={Square}>
            Stop the application
          </CommandButton>
        ) : (
          <CommandButton command="capture.start" variant="primary" icon={Camera} disabled={busy}>
            Capture
          </CommandButton>
        )}
        <CommandButton command="capture.replace" icon={Replace} disabled={busy || !capture}>
          Capture with my edits
        </CommandButton>
        <span className="capture-counts ellipsis" role="status" aria-label="Capture counts">
          {underWay && <Spinner />}
          {underWay &&
            (progress.phase === 'running' && progress.counts
              ? countsText(progress.counts)
              : activityOf(progress))}
        </span>
      </Toolbar>
      <div className="capture-page">
        <div className="capture-side">
          <CaptureFields />
          {output && <Output text={output} />}
        </div>
        <div className="capture-body" role="region" aria-label="What was captured" tabIndex={0}>
          {failure && <Problems {...failure} />}
          {capture && !underWay && <Captured {...capture} />}
          {!capture && !failure && !underWay && (
            <EmptyState icon={Camera} title="Nothing captured yet">
              Capture runs your application unchanged. You get its timeline, its mistakes, and a job
              for each kernel with the real sources, arguments and data.
            </EmptyState>
          )}
        </div>
      </div>
    </>
  );
}
