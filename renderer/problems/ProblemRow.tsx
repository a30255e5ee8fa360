import { BellOff, CircleX, TriangleAlert, Wrench } from 'lucide-react';
import { baseName } from '../../shared/paths';
import { isError, type Fix, type Place, type Problem } from '../../shared/problem';
import { reveal } from '../documents/store';
import { ErrorLink } from '../errors/ErrorLink';
import { ManualLink } from '../manual/ManualLink';
import { topicOf } from '../manual/problem-topics';
import { Button } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { contributions } from '../workbench/registry';
import { applyFix } from './fix';
import './ProblemRow.css';

const goTo = (place: Place) => void attempt(() => reveal(place));

const switchOff = (rule: string): Fix => ({
  title: `Switch ${rule} off`,
  job: [{ path: ['lints', rule], value: false }],
});

function PlaceLink({ place }: { place: Place }) {
  if (!place.file) return null;
  return (
    <button type="button" className="link" title={place.file} onClick={() => goTo(place)}>
      {[baseName(place.file), place.line, place.column].filter(Boolean).join(':')}
    </button>
  );
}

export function ProblemRow({ problem }: { problem: Problem }) {
  const { severity, kind, rule, code, call, hints, related, fixes } = problem;
  const topic = topicOf(problem);
  const Icon = isError(problem) ? CircleX : TriangleAlert;
  return (
    <li
      className={`problem ${severity} ${problem.file ? 'placed' : ''}`}
      onClick={({ target }) => {
        const selecting = !getSelection()?.isCollapsed;
        if (!selecting && !(target as Element).closest('button')) goTo(problem);
      }}
    >
      <Icon size={15} role="img" aria-label={severity} />
      <div>
        <p>{problem.message}</p>
        <p className="problem-origin">
          <PlaceLink place={problem} />
          <span>{rule ?? kind} </span>
          {code !== undefined && <ErrorLink {...{ code, call }} />}
          {call && <span> from {call}</span>}
          {topic && <ManualLink topic={topic} />}
        </p>
        {hints?.map((hint, index) => (
          <p key={index} className="muted">
            {hint}
          </p>
        ))}
        {related?.map((place, index) => (
          <p key={index} className="muted">
            <PlaceLink {...{ place }} /> {place.message}
          </p>
        ))}
        {contributions('problemButtons').map((Buttons, index) => (
          <Buttons key={index} problem={problem} />
        ))}
        {fixes?.map((fix, index) => (
          <Button key={index} icon={Wrench} onClick={() => void attempt(() => applyFix(fix))}>
            {fix.title}
          </Button>
        ))}
        {rule && severity === 'warning' && (
          <Button icon={BellOff} onClick={() => void attempt(() => applyFix(switchOff(rule)))}>
            Switch off in this job
          </Button>
        )}
      </div>
    </li>
  );
}
