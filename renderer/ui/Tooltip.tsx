import { Tooltip as Radix } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import './Tooltip.css';

export const TooltipProvider = ({ children }: { children: ReactNode }) => (
  <Radix.Provider disableHoverableContent>{children}</Radix.Provider>
);

interface Props extends Omit<ComponentProps<typeof Radix.Content>, 'content'> {
  readonly content: ReactNode;
  /** Without it, the tooltip shows while `children` has the pointer or the keyboard. */
  readonly open?: boolean;
  readonly children: ReactElement;
}

export function Tooltip({ content, open, children, className = '', ...placement }: Props) {
  return (
    <Radix.Root open={open}>
      <Radix.Trigger
        asChild
        // The focus also comes back from a menu that was used with the mouse.
        onFocus={(event) => event.target.matches(':focus-visible') || event.preventDefault()}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={`tooltip floating ${className}`}
          side="bottom"
          sideOffset={4}
          collisionPadding={4}
          {...placement}
        >
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
