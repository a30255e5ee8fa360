import { Download, Plus, Scale } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { viewsOf } from '../../shared/results/views';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { Spinner } from '../ui/Spinner';
import { attempt } from '../workbench/notices';
import { addTile, MOST_TILES, saveBuffer, useSaving } from './actions';
import type { Board } from './board';
import { GoToElement } from './GoToElement';
import { baselineName, canSubtract, sourceTitle, type Source } from './sources';
import { useTileProps, type TileProps } from './tile-props';
import { isPicture } from './view-state';
import { VIEWS } from './views';
import '../ui/segments.css';

function SourceOptions(props: { sources: readonly Source[]; title: (source: Source) => string }) {
  const { sources, title } = props;
  return [...new Set(sources.map(({ group }) => group))].map((label) => (
    <optgroup key={label} label={label}>
      {sources
        .filter(({ group }) => group === label)
        .map((source) => (
          <option key={source.id} value={source.id}>
            {title(source)}
          </option>
        ))}
    </optgroup>
  ));
}

function ViewSwitch({ shown, view, choose }: TileProps) {
  const group = useId();
  return (
    <div className="segments results-views" role="radiogroup" aria-label="View">
      {viewsOf(shown.buffer).map((name) => {
        const { title, icon: Icon } = VIEWS[name];
        return (
          <label key={name} title={title}>
            <input
              type="radio"
              name={group}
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

function BaselineChoice({ board, slot, shown: { source, baseline } }: TileProps) {
  const bases = board.state.sources.filter((base) => canSubtract(source, base));
  const isOwn = ({ buffer }: Source) => buffer === source.buffer;
  const title = (base: Source) => `Δ ${baselineName(source, base)}`;
  return (
    <Select
      className={baseline ? 'results-subtracting' : ''}
      aria-label="Difference"
      title="Show the values, or their difference from something of the same type and shape"
      value={baseline?.id ?? ''}
      options={[['', 'Values'], ...bases.filter(isOwn).map((own) => [own.id, title(own)] as const)]}
      onChoose={(id) => void board.setMinus(slot, id || undefined)}
    >
      <SourceOptions sources={bases.filter((base) => !isOwn(base))} title={title} />
    </Select>
  );
}

function SharedScale({ board, several, view }: TileProps) {
  const shared = board.useTiles((state) => state.sharedScale);
  if (!several || !(isPicture(view) || view === 'plot')) return null;
  return (
    <IconButton
      icon={Scale}
      label="Same scale in every tile"
      aria-pressed={shared}
      onClick={() => board.shareScale(!shared)}
    />
  );
}

/** Acts on the active tile. Two groups, which share a line where there is room. */
export function ResultsToolbar({ board, children }: { board: Board; children?: ReactNode }) {
  const tiles = useTileProps(board);
  const tile = tiles[board.useTiles((state) => state.active)];
  const saving = useSaving();
  if (!tile) return null;
  const { source, buffer } = tile.shown;
  return (
    <div className="results-toolbar" role="group" aria-label="Buffer on show">
      <div>
        <Select
          className="results-buffer"
          aria-label="Buffer"
          title={sourceTitle(source)}
          value={source.id}
          onChoose={(id) => void board.setSource(tile.slot, id)}
        >
          <SourceOptions sources={board.state.sources} title={sourceTitle} />
        </Select>
        <ViewSwitch {...tile} />
        {children}
        <IconButton
          icon={Plus}
          label="Add a tile"
          disabled={tiles.length >= MOST_TILES}
          onClick={() => void addTile(board)}
        />
        {saving ? (
          <span role="status" aria-label="Saving">
            <Spinner />
          </span>
        ) : (
          <IconButton
            icon={Download}
            label={`Save ${sourceTitle(source)}…`}
            onClick={() => void attempt(() => saveBuffer(board))}
          />
        )}
      </div>
      <div>
        <BaselineChoice {...tile} />
        {VIEWS[tile.view].options.map((Option, i) => (
          <Option key={i} {...tile} />
        ))}
        <SharedScale {...tile} />
        <GoToElement board={board} shape={buffer.shape} />
      </div>
    </div>
  );
}
