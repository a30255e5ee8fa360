import type { ComponentProps, PointerEvent } from 'react';

interface Props extends ComponentProps<'div'> {
  /** Called for a press beside the menu or the dialog. */
  readonly onPress?: () => void;
}

/** Keeps the pointer from the window. Radix's own listener starts in a timer, and misses a quick press. */
export function Backdrop({ onPress, className = '', ...rest }: Props) {
  function onPointerDown(event: PointerEvent) {
    if (event.target !== event.currentTarget) return;
    // Or the press would take the focus from where it is, or returns to.
    event.preventDefault();
    onPress?.();
  }
  return <div className={`backdrop ${className}`} onPointerDown={onPointerDown} {...rest} />;
}
