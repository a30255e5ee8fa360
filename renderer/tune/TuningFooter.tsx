import { Check, Play, Undo2 } from 'lucide-react';
import { formatCount, formatDuration } from '../../shared/format';
import { baseName } from '../../shared/paths';
import { formatClock } from '../../shared/tune/budget';
import {
  formatConfiguration,
  OUTCOMES,
  type Ending,
  type TuneProgress,
  type TuneReport,
} from '../../shared/tune/model';
import { endingText, gainOf, gainText, turnsText } from '../../shared/tune/verdict';
import { FIGURES, figuresIn, figureText, type Row } from '../../shared/tune/rows';
import { reveal, useDocumentText } from '../documents/store';
import { stepHistory } from '../launch/history';
import { Toolbar } from '../ui/Toolbar';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { canApply } from './actions';
import { useTune } from './store';

function Progress({ phase, done, total, remainingMs, best }: Omit<TuneProgress, 'trials'>) {
  const words = {
    preparing: 'Preparing',
    searching: `${formatCount(done)}${total ? ` of ${formatCount(total)}` : ''} tried`,
    finalists: 'Measuring the finalists',
  }[phase];
  const figures = [
    words,
    remainingMs && `${formatClock(remainingMs)} left`,
    best && `best ${formatDuration(best.medianNs)}`,
  ];
  const known = phase === 'searching' && total;
  return (
    <>
      <progress aria-label="Tuning" max={total || 1} value={known ? done : undefined} />
      <span className="spacer ellipsis">{figures.filter(Boolean).join(' · ')}</span>
      <CommandButton command="run.stop" variant="quiet">
        Stop
      </CommandButton>
    </>
  );
}

const ENDINGS: Partial<Record<Ending, string>> = {
  trials: 'budget spent',
  seconds: 'time up',
  stopped: 'stopped',
  scarce: 'no more found',
};

function Verdict(report: TuneReport) {
  const { best, results, space } = report;
  const gain = gainOf(report);
  const speed = gain && gainText(gain);
  const tried = `${formatCount(results.length)} of ${space!.exact ? '' : 'about '}${formatCount(space!.valid)} tried`;
  return (
    <span
      className="spacer tuning-verdict"
      role="status"
      aria-label="Tuning result"
      title={[best && formatConfiguration(best.params), turnsText(report), endingText(report)]
        .filter(Boolean)
        .join('\n')}
    >
      <strong>{best ? `Best ${formatDuration(best.medianNs)}` : 'None is correct'}</strong>
      <span className="muted">
        {[speed, tried, ENDINGS[report.ended!]].map((text) => (text ? ` · ${text}` : ''))}
      </span>
    </span>
  );
}

function Apply() {
  const { applied, selected, jobPath } = useTune();
  const possible = useTune(canApply);
  const text = useDocumentText(jobPath);
  const done = !!applied && applied.text === text && applied.trial === selected;
  // One button throughout, so that the keyboard keeps its place.
  const undoable = done && applied.before !== text;
  const undo = {
    icon: Undo2,
    title: 'Takes back the edit of the job',
    onClick: () => stepHistory('undo'),
  };
  return (
    <CommandButton
      command="tune.apply"
      icon={Check}
      disabled={!possible || (done && !undoable)}
      {...(undoable && undo)}
    >
      {undoable
        ? 'Undo apply'
        : done
          ? 'In the job'
          : `Apply ${selected === undefined ? 'best' : 'selected'}`}
    </CommandButton>
  );
}

function Details({ row }: { row: Row }) {
  const { params, outcome, medianNs, intervalNs, problem, sameAs } = row;
  const figures = figuresIn([row]).map(
    (name) => ` · ${FIGURES[name].title} ${figureText(name, row)}`,
  );
  const interval = intervalNs && ` (95%: ${intervalNs.map(formatDuration).join(' to ')})`;
  return (
    <div className="tuning-details" role="group" aria-label="Selected trial" tabIndex={0}>
      <code>{formatConfiguration(params)}</code>{' '}
      {problem ? (
        <>
          <strong>{OUTCOMES[outcome]}:</strong> {problem.message}{' '}
          {problem.file && (
            <button
              type="button"
              className="link"
              onClick={() => void attempt(() => reveal(problem))}
            >
              {[baseName(problem.file), problem.line].filter(Boolean).join(':')}
            </button>
          )}
        </>
      ) : (
        <>
          {formatDuration(medianNs ?? NaN)}
          {interval}
          {figures}
        </>
      )}
      {sameAs && ` · The same program as trial ${sameAs}, measured once`}
    </div>
  );
}

export function TuningFooter({ rows }: { rows: readonly Row[] }) {
  const { report, progress, selected } = useTune();
  const row = rows[selected ?? -1];
  const unfinished = report?.best ? !report.finalists.length : report?.stopped;
  return (
    <>
      {row && <Details row={row} />}
      <Toolbar label="Search">
        {progress ? <Progress {...progress} /> : <Verdict {...report!} />}
        {!progress && unfinished && (
          <CommandButton command="tune.start" icon={Play}>
            Resume
          </CommandButton>
        )}
        {!progress && <Apply />}
      </Toolbar>
    </>
  );
}
