import { followLink, isTurned } from '../../shared/results/links';
import { defaultView, viewsOf, type ViewName } from '../../shared/results/views';
import { ROW_HEIGHT } from '../ui/useRowScroll';
import { selecting, type Choice } from './choices';
import type { ShownBuffer } from './shown';
import { isPicture, scaleKindOf, viewStateOf, type ViewState } from './view-state';

/** The element of `to` at the place of one of `from`, if the two are linked. */
export function linkedElement(index: number, from: ShownBuffer, to: ShownBuffer) {
  const linked = from.leader === to.leader && index < from.buffer.length;
  return linked ? followLink(index, from.link, to.link) : undefined;
}

/** Colours stay an image and numbers a heat map, when they stand side by side. */
function viewBeside({ view, shown }: ViewState, { buffer }: ShownBuffer): ViewName {
  if (!isPicture(view)) return view;
  const own = defaultView(buffer);
  if (isPicture(own) && buffer.type.name !== shown.buffer.type.name) return own;
  return viewsOf(buffer).includes(view) ? view : 'heat';
}

/** What does not depend on where the user looks. */
function styleFor(from: ViewState, to: ViewState): Choice {
  const { hex, alpha, colours, logCounts, lane, rowLength, ownView } = from.choice;
  const [ours, theirs] = [from.shown, to.shown];
  const sameRows = ours.leader === theirs.leader && ours.buffer.length === theirs.buffer.length;
  return {
    ...{ hex, alpha, colours, logCounts },
    ...(!ownView && !to.choice.ownView && { view: viewBeside(from, theirs) }),
    ...(ours.buffer.type.name === theirs.buffer.type.name && { lane }),
    ...(sameRows && { rowLength }),
  };
}

const showsCells = ({ sheet, shown: { link } }: ViewState) =>
  sheet.width === link.cells.at(-1) && sheet.height === link.cells.at(-2);

/** For views of rows and columns. Two that cut their buffers in different ways have no zoom in common. */
function sheetPlaceFor(from: ViewState, to: ViewState, turned: boolean): Choice {
  const [ours, theirs] = [from.sheet, to.sheet];
  const cutAlike = ours.width === theirs.width && ours.height === theirs.height;
  if (!(showsCells(from) && showsCells(to)) && (turned || !cutAlike)) return {};
  function place(x: number, y: number) {
    const [across, down] = turned ? [y, x] : [x, y];
    const [width, height] = turned ? [ours.height, ours.width] : [ours.width, ours.height];
    return { x: across * (theirs.width / width), y: down * (theirs.height / height) };
  }
  const { camera, gridScroll } = from.choice;
  const finer = Math.sqrt((theirs.width * theirs.height) / (ours.width * ours.height));
  const corner = gridScroll && place(gridScroll.column, gridScroll.offset / ROW_HEIGHT);
  return {
    slice: Math.floor(((from.slice + 0.5) * theirs.slices) / ours.slices),
    camera: camera && { ...place(camera.x, camera.y), scale: camera.scale / finer },
    gridScroll: corner && { offset: corner.y * ROW_HEIGHT, column: Math.round(corner.x) },
  };
}

/** For views by index, in which neighbours are far apart after a transpose. */
function indexPlaceFor({ choice, shown }: ViewState, to: ShownBuffer): Choice {
  const { span, tableScroll } = choice;
  const ratio = to.buffer.length / shown.buffer.length;
  const stretched = (index: number) => (index + 0.5) * ratio - 0.5;
  const top = tableScroll && linkedElement(Math.floor(tableScroll.offset / ROW_HEIGHT), shown, to);
  return {
    span: span && { from: stretched(span.from), to: stretched(span.to) },
    tableScroll: ratio === 1 || top === undefined ? tableScroll : { offset: top * ROW_HEIGHT },
  };
}

function placeFor(from: ViewState, to: ViewState): Choice {
  if (from.shown.leader !== to.shown.leader) return {};
  const turned = isTurned(from.shown.link, to.shown.link);
  const { selection } = from.choice;
  return {
    ...selecting(selection && linkedElement(selection.row, from.shown, to.shown)),
    ...sheetPlaceFor(from, to, turned),
    ...(!turned && indexPlaceFor(from, to.shown)),
  };
}

/** The choice that keeps `to` in step with `from`, in the given keys or else in all. */
export function carry(
  from: ViewState,
  to: ViewState,
  { sharedScale, keys }: { sharedScale: boolean; keys?: readonly string[] },
): Choice {
  const wanted = (change: Choice): Choice =>
    Object.fromEntries(Object.entries(change).filter(([key]) => keys?.includes(key) ?? true));
  const styled = viewStateOf(to.shown, { ...to.choice, ...wanted(styleFor(from, to)) });
  const { colourRange, valueSpan } = from.choice;
  const scaled = sharedScale && scaleKindOf(from) === scaleKindOf(styled);
  return {
    ...styled.choice,
    ...(styled.view !== to.view && { colourRange: undefined }),
    ...wanted({ ...placeFor(from, styled), ...(scaled && { colourRange, valueSpan }) }),
  };
}
