export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A press that moves less than this is a click. */
export const DRAG_THRESHOLD = 4;

/** A pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const PIXELS_TO_DOUBLE = { wheel: 200, pinch: 60 };

/** What a wheel does to a view: pan it sideways by some pixels, or zoom it by a factor. */
export function wheelGesture({ deltaX, deltaY, shiftKey, ctrlKey }: WheelEvent) {
  if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) return { pan: deltaX || deltaY };
  return { zoom: 2 ** (-deltaY / PIXELS_TO_DOUBLE[ctrlKey ? 'pinch' : 'wheel']) };
}
