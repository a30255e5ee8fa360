import { type RefObject, useEffect, useEffectEvent } from 'react';

/** React's own wheel listeners are passive, and so cannot keep an element from scrolling. */
export function useWheel(
  ref: RefObject<HTMLElement | null>,
  listener: (event: WheelEvent) => void,
): void {
  const onWheel = useEffectEvent(listener);
  useEffect(() => {
    const element = ref.current!;
    const handle = (event: WheelEvent) => onWheel(event);
    element.addEventListener('wheel', handle, { passive: false });
    return () => element.removeEventListener('wheel', handle);
  }, [ref]);
}
