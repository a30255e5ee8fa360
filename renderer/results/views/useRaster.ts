import { useMemo } from 'react';
import type { Area, ColourMapName, QueryOf } from '../../../shared/results/queries';
import { channelsOf, colourRange } from '../../../shared/results/views';
import { useSharedRange, type ViewProps } from '../tile-props';
import { useQuery } from '../useQuery';

/** An area with more cells than this is first shown from samples. */
const QUICK_CELLS = 2 ** 22;

/** Which lanes are painted, and how. `range` is absent until the values' extremes are known. */
export function useStyle(viewState: ViewProps) {
  const { shown, choice, view, lane, sheet, summaries } = viewState;
  const { buffer, baseline } = shown;
  const image = view === 'image';
  const lanes = image ? channelsOf(buffer).slice(0, choice.alpha && !baseline ? 4 : 3) : [lane];
  const colours: ColourMapName = image
    ? 'grey'
    : baseline
      ? 'diverging'
      : (choice.colours ?? 'viridis');
  const scaled = (sheet.group > 1 ? [0] : lanes).flatMap((lane) => summaries?.of.get(lane) ?? []);
  const own = scaled.length ? colourRange(buffer, view, Boolean(baseline), scaled) : undefined;
  const automatic = useSharedRange(viewState, own);
  const range = automatic && (choice.colourRange ?? automatic);
  return { lanes, colours, automatic, range, absolute: image && Boolean(baseline) };
}

function canvasOf({ columns, rows }: Area, pixels: Uint8Array): OffscreenCanvas {
  const canvas = new OffscreenCanvas(columns, rows);
  const bytes = new Uint8ClampedArray(
    pixels.buffer as ArrayBuffer,
    pixels.byteOffset,
    pixels.length,
  );
  canvas.getContext('2d')!.putImageData(new ImageData(bytes, columns, rows), 0, 0);
  return canvas;
}

/** The best picture so far of `area`, else of the area before. */
export function useRaster(
  { board, shown, summaries }: ViewProps,
  { lanes, colours, range, absolute }: ReturnType<typeof useStyle>,
  area: Area | undefined,
) {
  const large = area && area.step > 1 && area.columns * area.rows * area.step ** 2 > QUICK_CELLS;
  const exact = shown.baseline ? 'extreme' : 'mean';
  const by = (reduce: QueryOf<'raster'>['reduce']): QueryOf<'raster'> | undefined =>
    area && range && summaries?.current
      ? { kind: 'raster', ...shown.valuesRef, area, lanes, colours, range, absolute, reduce }
      : undefined;

  const first = useQuery(board, by(large ? 'sample' : exact));
  const second = useQuery(board, large && first?.current ? by(exact) : undefined);
  const best = second?.current ? second : first;
  const [painted, pixels] = [best?.query.area, best?.answer];
  return useMemo(
    () => painted && pixels && { area: painted, canvas: canvasOf(painted, pixels) },
    [painted, pixels],
  );
}
