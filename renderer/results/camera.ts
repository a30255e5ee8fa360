import { MAX_RASTER_SIDE, type Area } from '../../shared/results/queries';
import type { Sheet } from '../../shared/results/views';
import { clamp } from '../../shared/trace/viewport';
import type { Point } from '../ui/gestures';
import type { Size } from '../ui/useSize';

/** The point of a sheet that is at the middle of the view, and the pixels that a cell takes. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

const MAX_SCALE = 128;
/** Areas start and end on multiples of this many pixels, so that a small pan needs no new one. */
const TILE = 64;

export function fitted(sheet: Size, view: Size): Camera {
  const scale = Math.min(MAX_SCALE, view.width / sheet.width, view.height / sheet.height);
  return { x: sheet.width / 2, y: sheet.height / 2, scale };
}

/** Leaves no empty room beside a sheet that is larger than the view, and centres a smaller one. */
export function confined(camera: Camera, sheet: Size, view: Size): Camera {
  const scale = clamp(camera.scale, fitted(sheet, view).scale, MAX_SCALE);
  function within(centre: number, cells: number, pixels: number) {
    const half = Math.min(cells, pixels / scale) / 2;
    return clamp(centre, half, cells - half);
  }
  return {
    x: within(camera.x, sheet.width, view.width),
    y: within(camera.y, sheet.height, view.height),
    scale,
  };
}

/** The place on the sheet, in cells, that is under a pixel of the view. */
export const placeAt = ({ x, y, scale }: Camera, view: Size, pixel: Point) => ({
  x: x + (pixel.x - view.width / 2) / scale,
  y: y + (pixel.y - view.height / 2) / scale,
});

/** What is under `pixel` stays there. */
export function zoomed(camera: Camera, view: Size, factor: number, pixel: Point) {
  const scale = Math.min(MAX_SCALE, camera.scale * factor);
  const anchor = placeAt(camera, view, pixel);
  const kept = camera.scale / scale;
  return {
    x: anchor.x + (camera.x - anchor.x) * kept,
    y: anchor.y + (camera.y - anchor.y) * kept,
    scale,
  };
}

/** The cells in view, with no more of them to a pixel of the area than to one of the view. */
export function areaOf(camera: Camera, view: Size, sheet: Sheet, slice: number, tile = TILE): Area {
  const { width, height, group } = sheet;
  const longest = Math.max(view.width, view.height);
  const coarseness = Math.max(1, longest / (MAX_RASTER_SIDE - 2 * TILE));
  const step = Math.max(1, Math.ceil(coarseness / camera.scale - 1e-9));
  function stretch(centre: number, cells: number, pixels: number) {
    const half = pixels / camera.scale / 2;
    const from = Math.max(0, Math.floor((centre - half) / step / tile) * tile);
    const to = Math.min(Math.ceil(cells / step), Math.ceil((centre + half) / step / tile) * tile);
    return [from * step, clamp(to - from, 1, MAX_RASTER_SIDE)] as const;
  }
  const [x, columns] = stretch(camera.x, width, view.width);
  const [y, rows] = stretch(camera.y, height, view.height);
  return { origin: slice * width * height, width, height, group, x, y, step, columns, rows };
}
