import { Tooltip as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import './Tooltip.css';

export const TooltipProvider = ({ children }: { children: ReactNode }) => (
  <Radix.Provider disableHoverableContent>{children}</Radix.Provider>
);

interface Props extends ComponentProps<typeof Radix.Content> {
  /** The box or the point in the window that it stands beside. */
  readonly at: { left: number; top: number; width?: number; height?: number };
}

/** Shows for as long as it is drawn. A button's `title` gives it one under the pointer. */
export function Tooltip({ at: { left, top, width, height }, className = '', ...rest }: Props) {
  return (
    <Radix.Root open>
      <Radix.Trigger asChild>
        <span className="floating-anchor" style={{ left, top, width, height }} />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={`tooltip floating ${className}`}
          side="bottom"
          sideOffset={4}
          collisionPadding={4}
          {...rest}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
