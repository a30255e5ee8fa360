import { Download, Ellipsis, RotateCcw } from 'lucide-react';
import { formatBudget } from '../../shared/tune/budget';
import { DEFAULT_TRIALS, STRATEGIES, STRATEGY_NAMES } from '../../shared/tune/model';
import { useTurn } from '../tasks/turns';
import { CommitInput, Field, Select } from '../ui/Field';
import { MenuButton } from '../ui/Menu';
import { Toolbar } from '../ui/Toolbar';
import { runCommand } from '../workbench/commands';
import { attempt } from '../workbench/notices';
import { canExport } from './actions';
import { BUDGET, SEED } from './settings';
import { useTune, useTuneSettings, VIEWS, type ViewName } from './store';

const actions = () => [
  [
    {
      title: 'Tune from Scratch',
      icon: RotateCcw,
      run: () => runCommand('tune.fresh'),
      disabled: useTurn.getState().running,
    },
  ],
  ['CSV', 'T4'].map((format) => ({
    title: `Export as ${format}…`,
    icon: Download,
    disabled: !canExport(),
    run: () => runCommand(`tune.export.${format.toLowerCase()}`),
  })),
  [{ title: 'Export Winners…', icon: Download, run: () => runCommand('export.winners') }],
];

/** `views` are those to choose among, and `view` the one that is shown. */
export function TuningToolbar({ views, view }: { views: readonly ViewName[]; view: ViewName }) {
  const { strategy = 'guided', seed = 0, ...budget } = useTuneSettings();
  const searching = useTune((tune) => !!tune.progress);
  return (
    <Toolbar label="Tuning settings">
      <Select
        aria-label="Strategy"
        title={STRATEGIES[strategy]}
        disabled={searching}
        value={strategy}
        options={STRATEGY_NAMES.map((name) => [name, name[0]!.toUpperCase() + name.slice(1)])}
        onChoose={(strategy) => useTuneSettings.setState({ strategy })}
      />
      <CommitInput
        className="tuning-budget"
        aria-label="Budget"
        title="A number of trials in all, or a time such as 90 s or 5 min"
        placeholder={
          strategy === 'exhaustive' ? 'All trials' : formatBudget({ trials: DEFAULT_TRIALS })
        }
        disabled={searching}
        value={formatBudget(budget)}
        onCommit={(text) => void attempt(() => BUDGET.write(text))}
      />
      {strategy !== 'exhaustive' && (
        <Field label="Seed">
          <CommitInput
            className="tuning-seed"
            disabled={searching}
            value={String(seed)}
            onCommit={(text) => void attempt(() => SEED.write(text))}
          />
        </Field>
      )}
      <span className="spacer" />
      {views.length > 0 && (
        <Select
          aria-label="View"
          value={view}
          options={views.map((name) => [name, VIEWS[name]])}
          onChoose={(view) => useTune.setState({ view })}
        />
      )}
      <MenuButton label="More tuning actions" icon={Ellipsis} groups={actions} />
    </Toolbar>
  );
}
