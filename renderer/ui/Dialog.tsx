import { Dialog as Radix } from 'radix-ui';
import { useEffect, type ReactNode, type RefObject } from 'react';
import { Backdrop } from './Backdrop';
import { useReturnFocus } from './useReturnFocus';
import './Dialog.css';

interface Props {
  readonly label: string;
  readonly className: string;
  /** Dims the window, and stays when the user clicks beside it. */
  readonly needsAnswer?: boolean;
  /** What is selected in its text field at first. */
  readonly selection?: readonly [start: number, end: number];
  /** The control that gets the focus at first, in place of a text field. */
  readonly first?: RefObject<HTMLElement | null>;
  readonly onDismiss: () => void;
  readonly children: ReactNode;
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog(props: Props) {
  const { label, className, needsAnswer, selection, first, onDismiss, children } = props;
  // This and the backdrop make it modal. Radix's own way restyles the page twice as often, and
  // lets the editor take the focus for a moment.
  useEffect(() => {
    const page = document.getElementById('root')!;
    page.inert = true;
    return () => void (page.inert = false);
  }, []);

  function selectText(event: Event) {
    const field = (event.target as Element).querySelector('input');
    const control = first?.current ?? field;
    if (!control) return;
    event.preventDefault();
    control.focus();
    if (selection) field?.setSelectionRange(...selection);
  }
  return (
    <Radix.Root open modal={false} onOpenChange={onDismiss}>
      <Radix.Portal>
        <Backdrop {...(needsAnswer ? { className: 'dimmed' } : { onPress: onDismiss })}>
          <Radix.Content
            {...useReturnFocus()}
            className={`dialog floating ${className}`}
            aria-label={label}
            aria-modal
            onOpenAutoFocus={selectText}
            onFocusOutside={(event) => event.preventDefault()}
            onPointerDownOutside={(event) => event.preventDefault()}
          >
            {children}
          </Radix.Content>
        </Backdrop>
      </Radix.Portal>
    </Radix.Root>
  );
}
