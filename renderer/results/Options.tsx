import { formatCount } from '../../shared/format';
import { COLOUR_MAP_NAMES } from '../../shared/results/queries';
import { channelsOf } from '../../shared/results/views';
import type { Lane } from '../../shared/types/model';
import { Button } from '../ui/Button';
import { CommitInput, Field, Input, Select } from '../ui/Field';
import { UNSCALED } from './choices';
import type { TileProps } from './tile-props';
import { laneGroup } from './view-state';

const nameOfGroup = (lanes: readonly Lane[]) =>
  lanes[0]!.name + (lanes.length > 1 ? ` to ${lanes.at(-1)!.name}` : '');

/** With a `size`, the choice is among groups of that many lanes. */
export function LaneOption({ size = 1, ...viewState }: TileProps & { size?: number }) {
  const {
    shown: { lanes },
    choose,
  } = viewState;
  if (lanes.length <= size) return null;
  const groups = Array.from({ length: Math.ceil(lanes.length / size) }, (_, i) =>
    lanes.slice(i * size, (i + 1) * size),
  );
  return (
    <Select
      aria-label={size > 1 ? 'Fields' : 'Field'}
      title="The field or component to show"
      value={String(laneGroup(viewState, size)[0])}
      options={groups.map((members, i) => [String(i * size), nameOfGroup(members)])}
      onChoose={(lane) => choose({ ...UNSCALED, lane: Number(lane) })}
    />
  );
}

const toggle = (name: 'hex' | 'alpha' | 'logCounts', text: string, title: string) =>
  function Toggle({ choice, choose }: TileProps) {
    const on = Boolean(choice[name]);
    return (
      <Button
        variant="quiet"
        aria-pressed={on}
        title={title}
        onClick={() => choose({ [name]: !on })}
      >
        {text}
      </Button>
    );
  };

export const HexOption = toggle('hex', 'Hex', "Show each value's bits");
export const LogOption = toggle('logCounts', 'Log', 'Count on a logarithmic scale');
const Alpha = toggle('alpha', 'Alpha', 'Use the fourth channel as opacity');

export const AlphaOption = (viewState: TileProps) =>
  channelsOf(viewState.shown.buffer).length === 4 &&
  !viewState.shown.baseline && <Alpha {...viewState} />;

export function SheetOption({ shown, sheet, slice, choose }: TileProps) {
  if (shown.buffer.shape.length === 1) {
    const commit = (text: string) => {
      const length = Number(text);
      const valid = Number.isInteger(length) && length > 0;
      if (valid || !text.trim()) choose({ rowLength: length || undefined, camera: undefined });
    };
    return (
      <Field label="Width">
        <CommitInput
          className="results-number"
          title="The elements in a row. Clear it for a square."
          value={String(sheet.width)}
          onCommit={commit}
        />
      </Field>
    );
  }
  if (sheet.slices === 1) return null;
  const last = sheet.slices - 1;
  return (
    <Field label="Slice">
      <Input
        className="results-number"
        type="number"
        min={0}
        max={last}
        title={`0 to ${formatCount(last)}`}
        value={slice}
        onChange={({ target }) =>
          choose({ slice: Math.max(0, Math.floor(target.valueAsNumber) || 0) })
        }
      />
    </Field>
  );
}

/** A difference always has the diverging colours. */
export const ColoursOption = ({ shown, choice, choose }: TileProps) =>
  !shown.baseline && (
    <Select
      aria-label="Colours"
      value={choice.colours ?? COLOUR_MAP_NAMES[0]}
      options={COLOUR_MAP_NAMES.map((name) => [name, name[0]!.toUpperCase() + name.slice(1)])}
      onChoose={(colours) => choose({ colours })}
    />
  );
