import { formatDuration } from '../../../shared/format';
import { gapsIn, type Gap } from '../../../shared/trace/gaps';
import type { IdleRow } from '../../../shared/trace/layout';
import { firstFrom } from '../../../shared/trace/series';
import { spanOf } from '../../../shared/trace/viewport';
import { idleShares } from '../geometry/idle';
import { causesOf } from '../listing';
import { TEXT_PADDING, type Painter } from './painter';

/** As wide as the commands' own columns are, where they outnumber the pixels. */
const CROWDED_PITCH = 4;
const LEAST_LABELLED_WIDTH = 44;

/** Each column is as high as the share of its time in which the device ran nothing. */
export function drawIdle(painter: Painter, device: IdleRow): void {
  const { view, plotWidth } = painter.viewport;
  const crowded = firstFrom(device.busy, view.to) - firstFrom(device.busy, view.from) > plotWidth;
  const columns = Math.ceil(plotWidth / (crowded ? CROWDED_PITCH : 1));
  const pitch = plotWidth / columns;
  const heights = idleShares(device, view, columns).map((share) =>
    // Rounding must not hide a gap among many commands, nor a command among gaps.
    share < 1e-6 ? 0 : Math.max(1, Math.floor(share * device.height + 1e-3)),
  );
  const bottom = device.y + device.height;
  for (let left = 0, right = 0; left < columns; left = right) {
    const height = heights[left]!;
    while (heights[right] === height) right++;
    if (height)
      painter.fill(
        painter.palette.idle,
        left * pitch,
        bottom - height,
        (right - left) * pitch,
        height,
      );
  }
}

/** A cause is named only if it has most of the gap. */
function textsOf({ viewport }: Painter, gap: Gap): string[] {
  const length = formatDuration(spanOf(gap));
  const { label, ns } = causesOf(viewport.shown.layout, gap)[0]!;
  if (ns <= spanOf(gap) / 2) return [length];
  const share = ns < spanOf(gap) ? ` (${Math.floor((100 * ns) / spanOf(gap))}%)` : '';
  return [`${length}  ${label}${share}`, length];
}

export function labelIdle(painter: Painter, device: IdleRow): void {
  const { view, plotWidth } = painter.viewport;
  for (const gap of gapsIn(device, view, (spanOf(view) / plotWidth) * LEAST_LABELLED_WIDTH)) {
    const [left, right] = [Math.max(0, painter.x(gap.from)), painter.x(gap.to)];
    const text = textsOf(painter, gap).find(
      (text) => painter.widthOf(text) + TEXT_PADDING + 2 <= right - left,
    );
    const { text: ink, idle } = painter.palette;
    if (text) painter.onGround(ink, idle, text, left + TEXT_PADDING, device.y + device.height / 2);
  }
}
