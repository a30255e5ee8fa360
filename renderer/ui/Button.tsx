import type { LucideIcon } from 'lucide-react';
import { memo, type ComponentProps } from 'react';
import './Button.css';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'normal' | 'quiet';
  readonly icon?: LucideIcon;
}

const ButtonIcon = memo(function ButtonIcon({ icon: Icon }: { icon: LucideIcon }) {
  return <Icon size={14} aria-hidden />;
});

/** Its `title` is a tooltip that the keyboard shows too. */
export function Button({ variant, icon, className = '', title, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${variant ?? ''} ${className}`}
      data-tip={title || undefined}
      aria-description={title === rest['aria-label'] ? undefined : title}
      {...rest}
    >
      {icon && <ButtonIcon icon={icon} />}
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
