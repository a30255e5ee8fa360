import type { ComponentProps } from 'react';
import { Button } from '../ui/Button';
import { runCommand, tooltipOf } from './commands';

interface Props extends ComponentProps<typeof Button> {
  readonly command: string;
}

/** Stays focusable while disabled, so that pressing it does not lose the keyboard's place. */
export function CommandButton({ command, disabled, children, ...rest }: Props) {
  return (
    <Button
      title={tooltipOf(command)}
      className={children ? '' : 'icon-only'}
      aria-disabled={disabled}
      onClick={() => runCommand(command)}
      {...rest}
    >
      {children}
    </Button>
  );
}
