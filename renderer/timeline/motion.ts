import { panBy, zoomBy } from './view';

/** In doublings and in widths of the view: for one press, and for each second that a key is held. */
const PRESS = { zoom: 0.4, pan: 0.08 };
const HELD = { zoom: 4, pan: 1.1 };
const HOLD_DELAY_MS = 140;
/** A frame that took longer must not throw the view far. */
const LONGEST_STEP_MS = 50;

export interface Direction {
  readonly zoom: number;
  readonly pan: number;
}

/** Where the pointer is, as a share of the plot's width. Zooming keeps that time in place. */
export const anchor: { share?: number } = {};

const held = new Map<string, Direction & { since: number }>();
let frame: number | undefined;

function apply({ zoom, pan }: Direction, speed: Direction, amount: number): void {
  if (zoom) zoomBy(2 ** (zoom * speed.zoom * amount), anchor.share);
  if (pan) panBy(pan * speed.pan * amount);
}

function animateMotion(before: number): void {
  frame = requestAnimationFrame((now) => {
    const seconds = Math.min(LONGEST_STEP_MS, Math.max(0, now - before)) / 1000;
    for (const key of held.values()) if (now - key.since > HOLD_DELAY_MS) apply(key, HELD, seconds);
    if (held.size) animateMotion(now);
    else frame = undefined;
  });
}

/** Moves one step, and then with each frame until the key is let go: key repeat is too jerky. */
export function press(code: string, direction: Direction): void {
  if (held.has(code)) return;
  held.set(code, { ...direction, since: performance.now() });
  apply(direction, PRESS, 1);
  if (frame === undefined) animateMotion(performance.now());
}

export function watchReleases(): void {
  // On macOS, a key that is let go while ⌘ is down sends nothing.
  window.addEventListener(
    'keyup',
    ({ code, key }) => (key === 'Meta' ? held.clear() : held.delete(code)),
    true,
  );
  window.addEventListener('blur', () => held.clear());
}
