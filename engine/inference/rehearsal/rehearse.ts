import type { Footprint } from '../footprint/footprint';
import { OutOfSteps } from '../walk/machine';
import { Pointer, type Launch } from '../walk/model';
import { Walker, type Loop } from '../walk/walker';
import { Stage } from './stage';

/** No further work-group begins after the first figure, and none goes on after the second. */
const STEPS = { enough: 150_000, most: 1_500_000 };
const PASSES = { bounded: 300, open: 3000, undecided: 24 };
/** The ids to try on each axis, by the number of axes: of work-items, and of whole work-groups. */
const SAMPLED = { items: [[256], [16, 16], [8, 4, 4]], groups: [[4], [2, 2], [2, 2, 2]] };

/** The corners miss rows that only partly overlap. */
const WHOLE_ROWS = [512, 3, 1];

class Player extends Walker<number> {
  constructor(
    launch: Launch,
    readonly stage: Stage,
    private readonly footprint: Footprint,
  ) {
    super(launch, stage);
  }

  protected loop(loop: Loop): void {
    const most = this.footprint.bounded.has(loop.node) ? PASSES.bounded : PASSES.open;
    const enough = (passes: number, undecided: number) => {
      if (passes === PASSES.open && !undecided)
        this.stage.note('endless', !this.path.length, undefined, loop.node);
      return passes >= most || undecided >= PASSES.undecided;
    };
    if (this.unroll(loop, enough)) return;
    const { variables } = this.state!;
    for (const declared of this.changedBy(loop)) {
      const lanes = variables.get(declared)!;
      variables.set(
        declared,
        lanes.map((x) => (x instanceof Pointer ? new Pointer(x.base, NaN) : NaN)),
      );
    }
    // The passes that were left out may have written anywhere.
    for (const ledger of this.stage.ledgers.values()) ledger.filled = true;
  }
}

/** Up to `most` ids below `count`, from both ends inwards. */
const idsBelow = (count: number, most: number) =>
  Array.from({ length: Math.min(count, most) }, (_, i) => (i % 2 ? count - (i + 1) / 2 : i / 2));

/** All combinations, those nearest the corners first. */
function combined(axes: readonly number[][]): number[][] {
  const ranked = axes.reduce<{ ids: number[]; rank: number }[]>(
    (all, axis) =>
      all.flatMap(({ ids, rank }) =>
        axis.map((id, i) => ({ ids: [...ids, id], rank: Math.max(rank, i) })),
      ),
    [{ ids: [], rank: 0 }],
  );
  return ranked.sort((a, b) => a.rank - b.rank).map(({ ids }) => ids);
}

export interface Rehearsal {
  readonly stage: Stage;
  readonly steps: number;
}

/**
 * Runs some of a launch's work-items, from its corners. What goes wrong here goes wrong on a device,
 * but not all that would is found. `pause` is awaited often.
 */
export async function rehearse(
  launch: Launch,
  footprint: Footprint,
  pause: () => Promise<void>,
): Promise<Rehearsal> {
  const { global, local } = launch;
  const writes = footprint.accesses.filter(({ mode }) => mode !== 'read');
  const stage = new Stage(launch, new Set(writes.map(({ memory }) => memory.name)));
  const player = new Player(launch, stage, footprint);
  player.mostSteps = STEPS.most;
  const sides = global.map((_, axis) => local?.[axis]!.value ?? 1);
  const sample = (counts: readonly number[]) =>
    combined(
      global.map(({ value }, axis) => idsBelow(Math.floor(value! / sides[axis]!), counts[axis]!)),
    );
  const corners = sample(SAMPLED[local ? 'groups' : 'items'][global.length - 1]!);
  const all = local || global.length === 1 ? corners : [...corners, ...sample(WHOLE_ROWS)];
  const groups = [...new Map(all.map((ids) => [String(ids), ids])).values()];
  const members = combined(sides.map((side) => idsBelow(side, side)));
  try {
    for (const [index, group] of groups.entries()) {
      if (index >= 2 && player.steps > STEPS.enough) break;
      stage.beginGroup(group);
      for (const inner of members) {
        stage.play(inner, () => player.walk());
        await pause();
        if (stage.faults.has('endless ')) throw new OutOfSteps();
      }
      if (!player.partial) stage.endGroup();
    }
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
  }
  return { stage, steps: player.steps };
}
