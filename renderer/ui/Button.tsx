import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import './Button.css';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'normal' | 'quiet';
  readonly icon?: LucideIcon;
}

export function Button({ variant, icon: Icon, className = '', children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${variant ?? ''} ${className}`} {...rest}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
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
