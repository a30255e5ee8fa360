import { X } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { evaluate, type Scope } from '../../shared/expression/compile';
import { formatCount, plural } from '../../shared/format';
import { parseJob } from '../../shared/job/parse';
import type { Job, Numeric } from '../../shared/job/schema';
import { baseName } from '../../shared/paths';
import type { Problem } from '../../shared/problem';
import { listOf } from '../../shared/text/quote';
import { valuesAround } from '../../shared/tune/knobs';
import type { SpaceSummary } from '../../shared/tune/model';
import { reveal, useDocumentText } from '../documents/store';
import { preview } from '../job-names/preview';
import { scopeOfJob } from '../job-names/scope';
import { useEditedSince } from '../job/edited';
import { useJob } from '../job/store';
import { JobContext, useJobView } from '../launch/context';
import { editJob } from '../launch/document';
import { listFrom } from '../launch/edits/fields';
import { useUndoKeys } from '../launch/history';
import { JobField } from '../launch/JobField';
import { NotesAt } from '../launch/Notes';
import { Row, Section } from '../launch/Section';
import { applyFix } from '../problems/fix';
import { useTurn } from '../tasks/turns';
import { IconButton } from '../ui/Button';
import { CommitInput, Select } from '../ui/Field';
import { shortcutOf } from '../workbench/commands';
import { usePanelShown } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { KnobOffers } from './KnobOffers';
import { addKnobs, useKnobs } from './knobs';
import { refreshPlan, usePlan } from './search';

function countText({ valid, exact, size, localSizes, axes }: SpaceSummary): string {
  const count = `${exact ? '' : 'about '}${plural(valid, localSizes ? 'local size' : 'configuration')}`;
  if (localSizes) return count;
  const names = axes.map(({ name }) => name);
  const ruledOut = valid < size ? ` (${formatCount(size)} without the conditions)` : '';
  return `${count} of ${listOf(names, 'and')}${ruledOut}`;
}

/** A problem that no field of the form stands for. */
function Finding({ problem }: { problem: Problem }) {
  const { severity, message, file, line, fixes = [] } = problem;
  return (
    <p className={severity}>
      {message}
      {file && (
        <button type="button" onClick={() => void attempt(() => reveal(problem))}>
          {[baseName(file), line].filter(Boolean).join(':')}
        </button>
      )}
      {fixes.map((fix) => (
        <button key={fix.title} type="button" onClick={() => void attempt(() => applyFix(fix))}>
          {fix.title}
        </button>
      ))}
    </p>
  );
}

function describeValues(values: unknown, scope: Scope): string {
  const distinct = new Set((values as Numeric[]).map((value) => evaluate(value, scope)));
  return plural(distinct.size, 'value');
}

function valuesFrom(typed: string): Numeric[] | undefined {
  const values = listFrom(typed).filter((value) => typeof value !== 'object') as Numeric[];
  return values.length ? values : undefined;
}

function Values() {
  const { job, scope } = useJobView();
  const offered = useKnobs(({ report }) => report?.knobs);
  const tuned = Object.keys(job.tune?.params ?? {});
  const others = Object.keys(job.params ?? {}).filter((name) => !tuned.includes(name));
  function add(name: string) {
    if (offered?.some((knob) => knob.name === name)) return addKnobs([name]);
    editJob({ path: ['tune', 'params', name], value: valuesAround(evaluate(name, scope)) });
  }
  return (
    <Section title="Values">
      {tuned.map((name) => {
        const path = ['tune', 'params', name];
        const label = (
          <span className="mono" title={name}>
            {name}
          </span>
        );
        return (
          <Row key={name} label={label}>
            <JobField
              path={path}
              label={`Values of ${name}`}
              parse={valuesFrom}
              describe={describeValues}
            />
            <IconButton
              icon={X}
              label={`Stop tuning ${name}`}
              onClick={() => editJob({ path: tuned.length > 1 ? path : ['tune'] })}
            />
          </Row>
        );
      })}
      {others.length > 0 && (
        <Row>
          <Select
            className="launch-add"
            aria-label="Tune a param"
            value=""
            options={[['', 'Tune a param of the job…'], ...others]}
            onChoose={(name) => void attempt(() => add(name))}
          />
        </Row>
      )}
      <NotesAt path={['tune', 'params']} />
    </Section>
  );
}

/** Throws what is wrong with a condition. */
const describeCondition = (text: unknown, scope: Scope) =>
  evaluate(text as string, scope) ? undefined : 'not met now';

function Conditions() {
  const { where = [] } = useJobView().job.tune!;
  const pathOf = (i: number) => ['tune', 'where', i];
  const add = (text: string) =>
    text.trim() && editJob({ path: pathOf(where.length), value: text.trim() });
  return (
    <Section title="Conditions">
      {where.map((_, i) => (
        <Row key={i}>
          <JobField
            path={pathOf(i)}
            label={`Condition ${i + 1}`}
            parse={(text) => text.trim()}
            describe={describeCondition}
          />
          <IconButton
            icon={X}
            label={`Remove condition ${i + 1}`}
            onClick={() => editJob({ path: where.length > 1 ? pathOf(i) : ['tune', 'where'] })}
          />
        </Row>
      ))}
      <Row>
        <CommitInput
          className="launch-add"
          aria-label="Add a condition"
          placeholder="Add a condition, such as TILE <= 32"
          value=""
          onCommit={add}
        />
        <NotesAt path={['tune', 'where']} />
      </Row>
    </Section>
  );
}

function read(text: string | undefined, file: string): Job | undefined {
  let job: Job | undefined;
  preview(() => void (job = parseJob(text ?? '', file).job));
  return job;
}

const TYPING_PAUSE_MS = 100;

/** A count needs no build, so it does not wait for one. It does wait for a task that may be timing. */
function useRecount(text: string | undefined, isFresh: boolean): void {
  const idle = useTurn(({ running }) => !running);
  const shown = usePanelShown('tuning');
  useEffect(() => {
    if (isFresh || !idle || !shown) return;
    const timer = setTimeout(() => void refreshPlan(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, isFresh, idle, shown]);
}

const hasField = ({ path = [] }: Problem) => path[0] === 'tune' && path.length > 1;

/** Edits the job's `tune` section, and says what it comes to. `untried` if there are no results. */
export function SpaceForm({ untried }: { untried: boolean }) {
  const jobPath = useJob((state) => state.jobPath) ?? '';
  const text = useDocumentText(jobPath);
  const { report, texts } = usePlan();
  const job = useMemo(() => read(text, jobPath), [jobPath, text]);
  const undoKeys = useUndoKeys();

  const isFresh = !useEditedSince(texts) && !!report;
  useRecount(text, isFresh);
  const { space, problems = [], status } = report ?? {};
  const inFields = isFresh ? problems.filter(hasField) : [];
  const view = job && { job, scope: scopeOfJob(job), kernels: [], guesses: [], problems: inFields };
  const count = space && countText(space);
  return (
    <div className="launch tuning-space" tabIndex={-1} {...undoKeys}>
      <p role="status" aria-label="Size of the space" aria-busy={!isFresh}>
        {status === 'failed' ? (
          <strong>This job can't be tuned yet. </strong>
        ) : (
          untried && <strong>Not tuned yet. </strong>
        )}
        {status === 'failed' ? (
          count && `It has ${count}.`
        ) : (
          <>
            Tune (<kbd>{shortcutOf('tune.start')}</kbd>) searches {count ?? 'the job'}.
          </>
        )}
      </p>
      <div className="launch-body">
        <div className="launch-notes">
          {problems
            .filter((problem) => !job || !hasField(problem))
            .map((problem, i) => (
              <Finding key={i} problem={isFresh ? problem : { ...problem, fixes: [] }} />
            ))}
        </div>
      </div>
      {view && (
        <JobContext key={jobPath} value={view}>
          {!view.job.tune && <KnobOffers />}
          <Values />
          {view.job.tune && <Conditions />}
          {view.job.tune && <KnobOffers />}
        </JobContext>
      )}
    </div>
  );
}
