import { Popover as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  /** It keeps the focus, and decides when the popover is open. */
  readonly field: ReactElement;
  readonly open: boolean;
  readonly className: string;
  readonly children: ReactNode;
}

const keepFocus = (event: Pick<Event, 'preventDefault'>) => event.preventDefault();

/** What drops down from a field. */
export function Popover({ field, open, className, children }: Props) {
  return (
    <Radix.Root open={open}>
      <Radix.Anchor asChild>{field}</Radix.Anchor>
      <Radix.Portal>
        <Radix.Content
          className={`floating ${className}`}
          role={undefined}
          align="start"
          sideOffset={4}
          onOpenAutoFocus={keepFocus}
          onMouseDown={keepFocus}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
