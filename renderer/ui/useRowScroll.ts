import { useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { clamp } from '../../shared/trace/viewport';
import { scrollMap } from './scroll';
import { useSize } from './useSize';
import { useWheel } from './useWheel';

/** The same as `--row-height`. */
export const ROW_HEIGHT = 22;

/** A request to show a row. Each new object is a new request. */
export interface RowTarget {
  readonly row: number;
}

/** A request to scroll to an offset in pixels. Each new object is a new request. */
export interface ScrollTarget {
  readonly offset: number;
}

/** Keeps several views at one offset. */
export interface ScrollLink {
  readonly to?: ScrollTarget;
  /** Called when the user scrolls. */
  onScroll(offset: number): void;
}

/** Scrolls any number of rows under a header. The offset is ours: the scroll bar only follows it. */
export function useRowScroll(
  ref: RefObject<HTMLElement | null>,
  rowCount: number,
  target?: RowTarget,
  link?: ScrollLink,
) {
  const { height } = useSize(ref);
  const bodyHeight = Math.max(ROW_HEIGHT, height - ROW_HEIGHT);
  const map = scrollMap(rowCount * ROW_HEIGHT, bodyHeight);
  const [wanted, setOffset] = useState(0);
  const offset = clamp(wanted, 0, map.maxOffset);

  const [reached, setReached] = useState<RowTarget>();
  if (target && target !== reached && height) {
    setReached(target);
    const top = target.row * ROW_HEIGHT;
    const nearest = clamp(offset, top + ROW_HEIGHT - bodyHeight, top);
    const far = Math.abs(nearest - offset) > bodyHeight;
    setOffset(far ? top - Math.floor(bodyHeight / ROW_HEIGHT / 2) * ROW_HEIGHT : nearest);
  }

  const [followed, setFollowed] = useState<ScrollTarget>();
  if (link?.to && link.to !== followed && height) {
    setFollowed(link.to);
    setOffset(link.to.offset);
  }

  // Where we last saw or put the bar, to tell the user's scrolling from our own.
  const knownScrollTop = useRef(0);
  useLayoutEffect(() => {
    const element = ref.current!;
    if (map.offsetAt(knownScrollTop.current) === offset) return;
    element.scrollTo({ top: map.scrollTopAt(offset) });
    knownScrollTop.current = element.scrollTop;
  });

  useWheel(ref, (event) => {
    if (!map.scaled || event.shiftKey || event.ctrlKey) return;
    event.preventDefault();
    ref.current!.scrollBy({ left: event.deltaX });
    setOffset((old) => clamp(old, 0, map.maxOffset) + event.deltaY);
    link?.onScroll(clamp(offset + event.deltaY, 0, map.maxOffset));
  });

  /** Gives the offset from now on. */
  function onScroll(): number {
    const { scrollTop, clientHeight } = ref.current!;
    if (!clientHeight || scrollTop === knownScrollTop.current) return offset;
    knownScrollTop.current = scrollTop;
    const next = map.offsetAt(scrollTop);
    setOffset(next);
    link?.onScroll(next);
    return next;
  }

  return {
    onScroll,
    height,
    scrollHeight: map.height + ROW_HEIGHT,
    first: Math.floor(offset / ROW_HEIGHT),
    /** How much of the first row is under the header. */
    hidden: offset % ROW_HEIGHT,
    pageRows: Math.floor(bodyHeight / ROW_HEIGHT),
  };
}
