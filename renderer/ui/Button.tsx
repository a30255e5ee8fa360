import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Tooltip } from './Tooltip';
import './Button.css';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'normal' | 'quiet';
  readonly icon?: LucideIcon;
  /** Leaves the tooltip to the browser: hundreds of ours would slow typing down. */
  readonly inLongList?: boolean;
}

/** Its `title` is a tooltip that the keyboard shows too. */
export function Button(props: ButtonProps) {
  const { variant, icon: Icon, className = '', title, inLongList, children, ...rest } = props;
  const button = (
    <button
      type="button"
      className={`button ${variant ?? ''} ${className}`}
      title={inLongList ? title : undefined}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
  return title && !inLongList ? <Tooltip content={title}>{button}</Tooltip> : button;
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  readonly icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  readonly label: string;
}

export function IconButton({ label, className = '', ...rest }: IconButtonProps) {
  return (
    <Button
      variant="quiet"
      className={`icon-only ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
