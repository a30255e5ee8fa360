/** Chromium cuts an element off at 2^25 device pixels. This fits at a pixel ratio of 8. */
export const MAX_SCROLL_HEIGHT = 4_000_000;

/** Maps a scroll bar onto content of any height. An offset is a distance into the content. */
export interface ScrollMap {
  /** The height to give the scrolled element. */
  readonly height: number;
  /** Whether one pixel of scrolling stands for more than one of content. */
  readonly scaled: boolean;
  readonly maxOffset: number;
  offsetAt(scrollTop: number): number;
  scrollTopAt(offset: number): number;
}

export function scrollMap(contentHeight: number, viewHeight: number): ScrollMap {
  const height = Math.min(contentHeight, MAX_SCROLL_HEIGHT);
  const maxOffset = Math.max(0, contentHeight - viewHeight);
  const maxScroll = Math.max(0, height - viewHeight);
  const scale = maxScroll ? maxOffset / maxScroll : 1;
  return {
    height,
    scaled: contentHeight > height,
    maxOffset,
    // At fractional pixel ratios the bar stops just short of its end.
    offsetAt: (scrollTop) =>
      scrollTop > maxScroll - 1 ? maxOffset : Math.round(scrollTop * scale),
    scrollTopAt: (offset) => offset / scale,
  };
}
