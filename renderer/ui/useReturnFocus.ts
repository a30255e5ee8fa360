import { useEffect } from 'react';

/**
 * Props for a menu or a dialog, which give the focus back as soon as it closes. Radix does that in
 * a timer, which would undo a move that the chosen action made.
 */
export function useReturnFocus() {
  useEffect(() => {
    const opener = document.activeElement as HTMLElement;
    return () => opener.focus({ preventScroll: true });
  }, []);
  return { onCloseAutoFocus: (event: Event) => event.preventDefault() };
}
