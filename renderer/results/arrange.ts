import type { Size } from '../ui/useSize';
import { isPicture, type ViewState } from './view-state';

/** What a tile's heading and its line of values take. */
const FRAME_HEIGHT = 60;
/** Below this a tile is unreadable, so the panel scrolls instead. The same as in `tiles.css`. */
const LEAST: Size = { width: 136, height: 120 };

/** The width over the height at which a view shows the most. */
function shapeOf({ view, sheet }: ViewState): number {
  if (isPicture(view)) return Math.max(0.25, Math.min(4, sheet.width / sheet.height));
  return { table: 0.6, plot: 5, histogram: 2.5 }[view as string] ?? 1.5;
}

/** The number of columns that gives the views the most room. */
export function columnsFor(tiles: readonly ViewState[], room: Size): number {
  const most = Math.max(1, Math.min(tiles.length, Math.floor(room.width / LEAST.width)));
  function score(columns: number): number {
    const width = room.width / columns;
    const height = room.height / Math.ceil(tiles.length / columns);
    if (height < LEAST.height) return height - LEAST.height;
    const sides = tiles.map((tile) => Math.min(width / shapeOf(tile), height - FRAME_HEIGHT));
    return sides.reduce((sum, side) => sum + side, 0);
  }
  const counts = Array.from({ length: most }, (_, i) => i + 1);
  return counts.reduce((best, columns) => (score(columns) > score(best) ? columns : best));
}
