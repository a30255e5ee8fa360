import type { Row } from '../../../shared/trace/layout';
import type { Trace } from '../../../shared/trace/model';
import { clamp, scaleOf } from '../../../shared/trace/viewport';
import { shadesOf } from '../colours';
import type { Viewport } from '../viewport';
import type { Palette } from './palette';

export const TEXT_PADDING = 5;
const HATCH_PITCH = 6;

type PixelRange = readonly [left: number, right: number];

/** Most labels of one frame are those of the last. */
const widths = new Map<string, number>();
const MOST_WIDTHS = 4000;

const hatches = new Map<string, CanvasPattern>();

function hatchOf(context: CanvasRenderingContext2D, colour: string, ratio: number): CanvasPattern {
  const key = `${colour} ${ratio}`;
  if (!hatches.has(key)) {
    const [side, dot] = [Math.round(HATCH_PITCH * ratio), Math.ceil(ratio)];
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const tile = canvas.getContext('2d')!;
    tile.fillStyle = colour;
    for (let i = 0; i < side; i++) tile.fillRect(i, side - 1 - i, dot, 1);
    const pattern = context.createPattern(canvas, 'repeat')!;
    pattern.setTransform(new DOMMatrix().scale(1 / ratio));
    hatches.set(key, pattern);
  }
  return hatches.get(key)!;
}

/** Draws on one frame. Inside the plot, x counts from the view's start and y from the first track. */
export class Painter {
  readonly x: (time: number) => number;
  /** By their y, the stretches that labels have taken. */
  private readonly taken = new Map<number, PixelRange[]>();
  private font: string;
  private colour = '';
  private alpha = 1;
  private fade = 1;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly viewport: Viewport,
    readonly palette: Palette,
    private readonly ratio: number,
  ) {
    const scale = scaleOf(viewport.view, viewport.plotWidth);
    // A canvas loses precision on coordinates far outside it.
    this.x = (time) => clamp(scale(time), -2, viewport.plotWidth + 2);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.font = this.font = palette.font;
    context.textBaseline = 'middle';
  }

  colourOf(trace: Trace, event: number): { fill: string; ink: string } {
    const { tokens, of } = shadesOf(trace, this.viewport.colours);
    return this.palette.bars.get(tokens[of[trace.command[event]!]!]!)!;
  }

  inSmallFont(draw: () => void): void {
    this.context.font = this.font = this.palette.smallFont;
    draw();
    this.context.font = this.font = this.palette.font;
  }

  /** Snaps to device pixels, so that edges are sharp at any ratio. */
  fill(colour: string, x: number, y: number, width: number, height: number, opacity = 1): void {
    const left = this.snap(x);
    const top = this.snap(y);
    this.use(colour, opacity);
    this.context.fillRect(left, top, this.snap(x + width) - left, this.snap(y + height) - top);
  }

  /** Fills a stretch of a row with slanted lines. */
  hatch(colour: string, [left, right]: PixelRange, { y, height }: Row): void {
    const { context } = this;
    this.use(colour);
    context.fillStyle = hatchOf(context, colour, this.ratio);
    this.colour = '';
    context.fillRect(left, y, right - left, height);
  }

  outline({ y, height }: Pick<Row, 'y' | 'height'>, [left, right]: PixelRange, width: number) {
    const { context, palette } = this;
    this.use(palette.text);
    context.strokeStyle = palette.text;
    context.lineWidth = width;
    context.strokeRect(Math.round(left) - 0.5, y - 0.5, Math.round(right - left), height + 1);
  }

  faded(opacity: number, draw: () => void): void {
    this.fade = opacity;
    draw();
    this.fade = 1;
    this.use(this.colour);
  }

  write(colour: string, text: string, x: number, y: number): void {
    this.use(colour);
    this.context.fillText(text, x, y);
  }

  reserve(y: number, stretch: PixelRange): void {
    this.taken.set(y, [...(this.taken.get(y) ?? []), stretch]);
  }

  /** Writes on a clear ground, unless another label has the place. */
  caption(colour: string, text: string, x: number, y: number): boolean {
    const right = x + this.widthOf(text);
    const taken = this.taken.get(y) ?? [];
    if (taken.some(([from, to]) => from < right + TEXT_PADDING && x < to + TEXT_PADDING))
      return false;
    this.reserve(y, [x, right]);
    this.onGround(colour, this.palette.background, text, x, y);
    return true;
  }

  /** Hides whatever is behind the text. */
  onGround(colour: string, ground: string, text: string, x: number, y: number): void {
    this.fill(ground, x - 2, y - 7, this.widthOf(text) + 4, 13);
    this.write(colour, text, x, y);
  }

  widthOf(text: string): number {
    const key = `${this.font} ${text}`;
    if (widths.size > MOST_WIDTHS) widths.clear();
    if (!widths.has(key)) widths.set(key, this.context.measureText(text).width);
    return widths.get(key)!;
  }

  /** `tail` characters are kept from the end, where names such as two cards' differ. */
  shorten(text: string, room: number, tail = 0): string {
    const width = this.widthOf(text);
    if (width <= room) return text;
    const kept = Math.floor((text.length * room) / width) - 2 - tail;
    return kept > 1 ? `${text.slice(0, kept)}…${text.slice(text.length - tail)}` : '';
  }

  /** Below the ruler and right of `left`, scrolled as the tracks are. */
  inTracks(left: number, draw: () => void): void {
    const { context, viewport } = this;
    context.save();
    context.beginPath();
    context.rect(left, viewport.ruler, viewport.width, viewport.height);
    context.clip();
    context.translate(left, viewport.ruler - viewport.scrollTop);
    draw();
    this.use(this.colour);
    context.restore();
    this.colour = '';
  }

  /** The canvas parses a colour each time that it is set. */
  use(colour: string, opacity = 1): void {
    const alpha = opacity * this.fade;
    if (alpha !== this.alpha) this.context.globalAlpha = this.alpha = alpha;
    if (colour !== this.colour) this.context.fillStyle = this.colour = colour;
  }

  private snap(value: number): number {
    return Math.round(value * this.ratio) / this.ratio;
  }
}
