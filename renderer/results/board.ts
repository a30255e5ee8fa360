import { create } from 'zustand';
import { messageOf } from '../../shared/problem';
import type { ValueRange } from '../../shared/results/queries';
import type { RowRange } from '../ui/pages';
import { carry } from './carry';
import { selecting, UNSCALED, type Choice, type Choices } from './choices';
import { keyOf, openTiles, signatureOf, type ShownBuffer } from './shown';
import type { Source, TileSpec } from './sources';
import { viewStateOf } from './view-state';

/** What a board can show. */
export interface Offer {
  /** The job. The user's tiles and choices are kept for each. */
  readonly scope: string;
  readonly sources: readonly Source[];
  /** The tiles until the user chooses others. */
  readonly usual: readonly TileSpec[];
}

interface BoardState {
  /** They trail the offer until their first values are here, so nothing flickers. */
  readonly tiles: readonly ShownBuffer[];
  readonly sources: readonly Source[];
  /** The tile that the toolbar acts on. */
  readonly active: number;
  /** By `ShownBuffer.key`. */
  readonly choices: Choices;
  readonly sharedScale: boolean;
  /** Why what is in view could not be fetched. */
  readonly failure?: string;
  /** Counts the arrivals of pages. */
  readonly loads: number;
}

/** What the pointer is over in a tile: an element, or something that the view describes itself. */
interface Pointer {
  readonly slot?: number;
  readonly over?: number | string;
}

/** By slot: the values that a tile's scale would span if it were alone. */
type Ranges = Readonly<Record<number, { kind: string; range: ValueRange } | undefined>>;

const FIRST_ROWS: RowRange = { first: 0, count: 64 };

const cachesOf = ({ pages, baseline }: ShownBuffer) =>
  baseline ? [pages, baseline.pages] : [pages];

/** Buffers side by side, with their zoom and cursor linked. Results has one board, and Compare another. */
export class Board {
  readonly useTiles = create<BoardState>(() => ({
    ...{ tiles: [], sources: [], active: 0 },
    ...{ choices: {}, sharedScale: false, loads: 0 },
  }));
  readonly usePointer = create<Pointer>(() => ({}));
  readonly useRanges = create<Ranges>(() => ({}));
  /** The share that is done of each query that needs more than a moment. */
  readonly useProgress = create<ReadonlyMap<object, number>>(() => new Map());

  private offer: Offer = { scope: '', sources: [], usual: [] };
  private readonly wanted = new Map<string, readonly TileSpec[]>();
  private readonly rowsInView: RowRange[] = [];
  /** The tiles of an offer that is about to be shown, with their first values. */
  private early?: { readonly offer: Offer; readonly tiles: ShownBuffer[] };
  private switches = 0;
  private loading = false;

  get state(): BoardState {
    return this.useTiles.getState();
  }

  get scope(): string {
    return this.offer.scope;
  }

  get specs(): TileSpec[] {
    return this.state.tiles.map(({ spec }) => spec);
  }

  /** Of the active tile, if there is one. */
  get viewState() {
    const { tiles, active, choices } = this.state;
    return tiles[active] && viewStateOf(tiles[active], choices[tiles[active].key]);
  }

  /** Shows another run, in the user's tiles unless it is given some. */
  show(offer: Offer, specs?: readonly TileSpec[], active?: number): Promise<void> {
    this.offer = offer;
    return specs ? this.setTiles(specs, active) : this.open();
  }

  /** After this, `show` has no need to wait. */
  preload(offer: Offer): Promise<unknown> {
    this.early = { offer, tiles: this.tilesOf(offer) };
    return this.loadRowsInView(this.early.tiles);
  }

  /** `then` is a change to the active tile's choice, made in the same frame. */
  setTiles(specs: readonly TileSpec[], active?: number, then?: Choice): Promise<void> {
    this.wanted.set(this.scope, specs);
    return this.open(active, then);
  }

  lastMinus(source: string, scope = this.scope): string | undefined {
    return this.state.choices[keyOf(scope, source)]?.minus;
  }

  /** A buffer that stands alone comes with the difference that it last had. */
  setSource(slot: number, source: string): Promise<void> {
    const minus = this.specs.length > 1 ? undefined : this.lastMinus(source);
    return this.setTiles(this.specs.map((spec, i) => (i === slot ? { source, minus } : spec)));
  }

  setMinus(slot: number, minus: string | undefined): Promise<void> {
    return this.setTiles(this.specs.map((spec, i) => (i === slot ? { ...spec, minus } : spec)));
  }

  /** Of a buffer, in every tile that shows it. */
  setLink(buffer: string, link: Choice['link']): Promise<void> {
    const [key, { choices }] = [keyOf(this.scope, buffer), this.state];
    this.useTiles.setState({ choices: { ...choices, [key]: { ...choices[key], link } } });
    return this.open();
  }

  shareScale(sharedScale: boolean): void {
    this.useTiles.setState({ sharedScale });
    const { colourRange, valueSpan } = this.viewState?.choice ?? {};
    this.choose({ colourRange, valueSpan });
  }

  /** Changes how a tile is shown, and the others with it. */
  choose(change: Choice, slot = this.state.active): void {
    this.useTiles.setState((state) => ({ choices: changed(state, slot, change) }));
  }

  pointAt(slot: number, over: Pointer['over']): void {
    this.usePointer.setState({ slot, over });
  }

  showRows(slot: number, rows: RowRange): void {
    this.rowsInView[slot] = rows;
    // Linked tables ask one after the other, and one round serves them all.
    queueMicrotask(() => void this.catchUp());
  }

  private tilesOf(offer: Offer): ShownBuffer[] {
    const own = openTiles(offer, this.wanted.get(offer.scope) ?? [], this.state.choices);
    return own.length ? own : openTiles(offer, offer.usual, this.state.choices);
  }

  private async open(wantedActive?: number, then?: Choice): Promise<void> {
    const turn = ++this.switches;
    const { offer } = this;
    const tiles = this.early?.offer === offer ? this.early.tiles : this.tilesOf(offer);
    this.early = undefined;
    const failure = await this.loadRowsInView(tiles);
    if (turn !== this.switches) return;
    this.useTiles.setState((before) => {
      const active = Math.max(0, Math.min(wantedActive ?? before.active, tiles.length - 1));
      const next = { ...before, tiles, sources: offer.sources, active, failure };
      if (signatureOf(tiles) !== signatureOf(before.tiles)) next.choices = settled(before, next);
      return then ? { ...next, choices: changed(next, active, then) } : next;
    });
    void this.catchUp();
  }

  private eachCache(tiles: readonly ShownBuffer[]) {
    return tiles.flatMap((tile, slot) =>
      cachesOf(tile).map((pages) => ({ pages, rows: this.rowsInView[slot] ?? FIRST_ROWS })),
    );
  }

  /** Gives the reason if that fails. */
  private loadRowsInView(tiles: readonly ShownBuffer[]): Promise<string | undefined> {
    const loads = this.eachCache(tiles).map(({ pages, rows }) => pages.load(rows));
    return Promise.all(loads).then(() => undefined, messageOf);
  }

  /** One request at a time, so that dragging the scroll bar asks only for where it is by then. */
  private async catchUp(): Promise<void> {
    const { tiles, failure: failed } = this.state;
    const complete = this.eachCache(tiles).every(({ pages, rows }) => pages.has(rows));
    if (this.loading || failed || complete) return;
    this.loading = true;
    const failure = await this.loadRowsInView(tiles);
    this.loading = false;
    if (tiles === this.state.tiles)
      this.useTiles.setState(({ loads }) => ({ failure, loads: loads + 1 }));
    return this.catchUp();
  }
}

/** The choices after a change to one tile. With no change, the others take on all of its choice. */
function changed({ tiles, choices, sharedScale }: BoardState, slot: number, change?: Choice) {
  const tile = tiles[slot];
  if (!tile) return choices;
  const from = viewStateOf(tile, { ...choices[tile.key], ...change });
  const options = { sharedScale, keys: change && Object.keys(change) };
  const choiceOf = (other: ShownBuffer) =>
    other === tile ? from.choice : carry(from, viewStateOf(other, choices[other.key]), options);
  return { ...choices, ...Object.fromEntries(tiles.map((other) => [other.key, choiceOf(other)])) };
}

/** The choices once the tiles have changed: new tiles fall in with one that was there before. */
function settled(before: BoardState, next: BoardState): Choices {
  const stayed = ({ key }: ShownBuffer) => before.tiles.some((tile) => tile.key === key);
  const lastKey = before.tiles[before.active]?.key;
  const selected = lastKey && next.tiles.length === 1 ? before.choices[lastKey] : undefined;
  const choices = { ...before.choices };
  for (const tile of next.tiles) {
    const { minus } = tile.spec;
    choices[tile.key] = {
      ...choices[tile.key],
      ...(choices[tile.key]?.minus !== minus && { ...UNSCALED, minus }),
      ...(!stayed(tile) && selecting(selected?.selection?.row)),
    };
  }
  const anchors = [
    next.tiles.findIndex(({ key }) => key === lastKey),
    next.tiles.findIndex(stayed),
  ];
  return changed({ ...next, choices }, anchors.find((slot) => slot >= 0) ?? next.active);
}
