import type { Row } from '../../../shared/trace/layout';
import { clamp } from '../../../shared/trace/viewport';
import { shadesOf } from '../colours';
import type { Bar } from '../geometry/bars';
import { mixOf, stripesOf } from '../geometry/mix';
import { WAIT_OPACITY } from '../kinds';
import type { Painter } from './painter';

/** Narrower bars than this have no gap between them. */
const LEAST_GAPPED = 4;

const isThin = ({ left, right, count }: Bar) => count > 1 || right - left < LEAST_GAPPED;
const touches = (bar: Bar, right: number) => isThin(bar) && bar.left - right < 0.5;

/** Gathers one colour's rectangles in a row, and joins those that touch and are alike. */
class Band {
  private readonly rectangles: number[] = [];

  add(left: number, right: number, top: number, height: number, joins: boolean): void {
    const { rectangles: all } = this;
    const last = all.length - 4;
    if (
      joins &&
      last >= 0 &&
      left - all[last + 1]! < 0.5 &&
      all[last + 2] === top &&
      all[last + 3] === height
    )
      all[last + 1] = right;
    else all.push(left, right, top, height);
  }

  fill(painter: Painter, colour: string): void {
    const { rectangles: all } = this;
    for (let i = 0; i < all.length; i += 4)
      painter.fill(colour, all[i]!, all[i + 2]!, all[i + 1]! - all[i]!, all[i + 3]!);
  }
}

/** A bar for several events is striped: each colour has its share of their time. */
function drawRunning(painter: Painter, row: Row, bars: readonly Bar[]): void {
  const shades = shadesOf(row.source, painter.viewport.colours);
  const bands = shades.tokens.map(() => new Band());
  const [times, stripes] = [new Float64Array(bands.length), new Uint8Array(bands.length)];
  for (const bar of bars) {
    const { left, right, event, position, count } = bar;
    if (count === 1) {
      const thin = isThin(bar);
      const band = bands[shades.of[row.source.command[event]!]!]!;
      band.add(left, thin ? right : right - 1, row.y, row.height, thin);
      continue;
    }
    mixOf(row, shades, position, count, times);
    stripesOf(times, row.height, stripes);
    for (let i = 0, top = row.y; i < bands.length; top += stripes[i++]!)
      if (stripes[i]) bands[i]!.add(left, right, top, stripes[i]!, true);
  }
  bands.forEach((band, i) => band.fill(painter, painter.palette.bars.get(shades.tokens[i]!)!.fill));
}

/** Where waits are too many to tell apart they are grey, since any colour would be by chance. */
function drawWaiting(painter: Painter, row: Row, bars: readonly Bar[]): void {
  const { y, height, source } = row;
  for (let i = 0; i < bars.length;) {
    const first = bars[i++]!;
    const { left, event } = first;
    let right = first.right - (isThin(first) ? 0 : 1);
    let several = first.count > 1;
    for (; isThin(first) && i < bars.length && touches(bars[i]!, right); several = true)
      right = bars[i++]!.right;
    const colour = several ? painter.palette.muted : painter.colourOf(source, event).fill;
    const submit = several ? right : clamp(painter.x(source.submit[event]!), left, right);
    if (submit > left) painter.fill(colour, left, y, submit - left, height, WAIT_OPACITY.queued);
    if (right > submit)
      painter.fill(colour, submit, y, right - submit, height, WAIT_OPACITY.submitted);
  }
}

export function drawBars(painter: Painter, bars: readonly Bar[]): void {
  for (let first = 0, end = 0; first < bars.length; first = end) {
    const { row } = bars[first]!;
    while (bars[end]?.row === row) end++;
    (row.phase === 'running' ? drawRunning : drawWaiting)(painter, row, bars.slice(first, end));
  }
}
