import { useMemo } from 'react';
import { formatCount } from '../../shared/format';
import { OUTCOMES, type Axis, type Outcome } from '../../shared/tune/model';
import { compileFilter, type Row } from '../../shared/tune/rows';
import { preview } from '../job-names/preview';
import { CommitInput, Select } from '../ui/Field';
import { Toolbar } from '../ui/Toolbar';
import { useTune } from './store';

const HELP =
  'A condition on the params, and on ms, rate, spread, registers, spills, local, trial and same';

/** The rows that the filters let through. A condition with an error lets all through. */
export function useFiltered(rows: readonly Row[], axes: readonly Axis[]) {
  const filter = useTune((tune) => tune.filter);
  const wanted = useTune((tune) => tune.outcome);
  return useMemo(() => {
    let passed = rows.filter(({ outcome }) =>
      wanted === 'failed' ? outcome !== 'ok' : outcome === (wanted ?? outcome),
    );
    const names = axes.map(({ name }) => name);
    const { error } = preview(
      () => void (passed = passed.filter(compileFilter(filter ?? '', names))),
    );
    return { passed, error };
  }, [rows, axes, filter, wanted]);
}

export function TrialFilter({ shown, all, error }: { shown: number; all: number; error?: string }) {
  const filter = useTune((tune) => tune.filter);
  const outcome = useTune((tune) => tune.outcome);
  return (
    <>
      <Toolbar label="Trial filters">
        <CommitInput
          className="spacer mono"
          aria-label="Filter"
          aria-invalid={!!error}
          title={HELP}
          placeholder="Filter, as in ms < 2"
          value={filter ?? ''}
          onCommit={(filter) => useTune.setState({ filter })}
        />
        {shown < all && <span className="muted">{formatCount(shown)} shown</span>}
        <Select<Outcome | 'failed' | ''>
          aria-label="Outcomes to show"
          value={outcome ?? ''}
          options={[
            ['', 'All'],
            ['failed', 'Any failure'],
            ...(Object.entries(OUTCOMES) as [Outcome, string][]),
          ]}
          onChoose={(chosen) => useTune.setState({ outcome: chosen || undefined })}
        />
      </Toolbar>
      {error && (
        <div className="tuning-details tuning-failed" role="alert">
          {error}
        </div>
      )}
    </>
  );
}
