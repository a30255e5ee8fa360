import { Download } from 'lucide-react';
import type { BufferInfo } from '../../shared/results/model';
import { viewsOf } from '../../shared/results/views';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { Spinner } from '../ui/Spinner';
import { runCommand } from '../workbench/commands';
import { useSaving } from './actions';
import { BASELINES, type BaselineName } from './choices';
import { GoToElement } from './GoToElement';
import { choose, chooseBaseline, chooseBuffer } from './store';
import type { ViewState } from './view-state';
import { VIEWS } from './views';
import '../ui/segments.css';

function BufferOptions({ label, buffers }: { label: string; buffers: readonly BufferInfo[] }) {
  if (!buffers.length) return null;
  return (
    <optgroup label={label}>
      {buffers.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </optgroup>
  );
}

function ViewSwitch({ shown, view }: ViewState) {
  return (
    <div className="segments results-views" role="radiogroup" aria-label="View">
      {viewsOf(shown.buffer).map((name) => {
        const { title, icon: Icon } = VIEWS[name];
        return (
          <label key={name} title={title}>
            <input
              type="radio"
              name="results-view"
              aria-label={title}
              checked={name === view}
              onChange={() => choose({ view: name, colourRange: undefined })}
            />
            <Icon size={14} aria-hidden />
          </label>
        );
      })}
    </div>
  );
}

function BaselineChoice({ shown: { baseline, baselines } }: ViewState) {
  return (
    <Select
      className={baseline ? 'results-subtracting' : ''}
      aria-label="Difference"
      title="Show the values, or their difference from something"
      value={baseline?.name ?? ''}
      onChoose={(name) => chooseBaseline(name || undefined)}
    >
      <option value="">Values</option>
      {Object.keys(BASELINES).map((name) => (
        <option key={name} value={name} disabled={!baselines[name as BaselineName]}>
          Δ {name}
        </option>
      ))}
    </Select>
  );
}

/** Two groups, which share a line where there is room. */
export function ResultsToolbar({
  buffers,
  guest,
  ...viewState
}: ViewState & { buffers: readonly BufferInfo[]; guest?: BufferInfo }) {
  const { buffer } = viewState.shown;
  const saving = useSaving();
  return (
    <div className="results-toolbar" role="group" aria-label="Buffer on show">
      <div>
        <Select
          className="results-buffer"
          aria-label="Buffer"
          value={buffer.name}
          onChoose={chooseBuffer}
        >
          <BufferOptions label="Outputs" buffers={buffers.filter(({ output }) => output)} />
          <BufferOptions label="Inputs" buffers={buffers.filter(({ output }) => !output)} />
          <BufferOptions label="Other" buffers={guest ? [guest] : []} />
        </Select>
        <ViewSwitch {...viewState} />
        {saving ? (
          <span role="status" aria-label="Saving">
            <Spinner />
          </span>
        ) : (
          <IconButton
            icon={Download}
            label={`Save ${buffer.name}…`}
            onClick={() => runCommand('results.save')}
          />
        )}
      </div>
      <div>
        <BaselineChoice {...viewState} />
        {VIEWS[viewState.view].options.map((Option, i) => (
          <Option key={i} {...viewState} />
        ))}
        <GoToElement shape={buffer.shape} />
      </div>
    </div>
  );
}
