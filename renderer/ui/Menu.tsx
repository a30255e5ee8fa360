import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, useId, type MouseEvent } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { Backdrop } from './Backdrop';
import { Button, IconButton } from './Button';
import { useReturnFocus } from './useReturnFocus';
import './Menu.css';

export interface MenuItem {
  readonly title: string;
  readonly icon?: LucideIcon;
  /** At the right: a shortcut, or a few words. */
  readonly detail?: string;
  readonly disabled?: boolean;
  readonly checked?: boolean;
  readonly run: () => unknown;
}

/** A line stands between groups. */
type Groups = readonly (readonly MenuItem[])[];

interface OpenMenu {
  readonly groups: Groups;
  readonly below: DOMRect;
  readonly buttonId?: string;
}

/** One menu serves the window, so that a form with hundreds of menu buttons stays quick. */
const useMenu = create<{ menu?: OpenMenu }>(() => ({}));
const close = () => useMenu.setState({ menu: undefined });

/** Opens a context menu at the pointer, or below an element. */
export function showMenu(
  at: Pick<MouseEvent, 'clientX' | 'clientY'> | Element,
  groups: Groups,
  buttonId?: string,
): void {
  const below = 'clientX' in at ? new DOMRect(at.clientX, at.clientY) : at.getBoundingClientRect();
  useMenu.setState({ menu: { groups: groups.filter((items) => items.length), below, buttonId } });
}

interface MenuProps {
  /** Runs the chosen item, and reports its failure. */
  readonly attempt: (run: MenuItem['run']) => unknown;
}

function Content({ groups, buttonId, attempt }: OpenMenu & MenuProps) {
  const item = ({ title, icon, detail, disabled, checked, run }: MenuItem, index: number) => {
    const Icon = checked ? Check : icon;
    return (
      <DropdownMenu.Item
        key={index}
        role={checked === undefined ? 'menuitem' : 'menuitemradio'}
        aria-label={title}
        aria-checked={checked}
        disabled={disabled}
        onSelect={() => {
          flushSync(close);
          attempt(run);
        }}
      >
        {Icon && <Icon size={14} aria-hidden />}
        <span className="ellipsis">{title}</span>
        {detail && <span className="muted ellipsis">{detail}</span>}
      </DropdownMenu.Item>
    );
  };
  return (
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        {...useReturnFocus()}
        className="menu floating"
        aria-labelledby={buttonId}
        align={buttonId ? 'end' : 'start'}
        collisionPadding={4}
        loop
        onKeyDown={({ key }) => key === 'Tab' && close()}
        onFocusOutside={(event) => event.preventDefault()}
        onPointerDownOutside={(event) => event.preventDefault()}
      >
        {groups.map((items, index) => (
          <Fragment key={index}>
            {index > 0 && <DropdownMenu.Separator />}
            {items.map(item)}
          </Fragment>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  );
}

/** Draws the menu that `showMenu` or a `MenuButton` opened. */
export function Menu({ attempt }: MenuProps) {
  const { menu } = useMenu();
  const { left, top, width, height } = menu?.below ?? {};
  return (
    // A modal one would restyle the whole page, which takes long with a long form.
    <DropdownMenu.Root modal={false} open={!!menu} onOpenChange={close}>
      {menu && <Backdrop onPress={close} onWheel={close} />}
      <DropdownMenu.Trigger asChild aria-hidden>
        <span className="floating-anchor" style={{ left, top, width, height }} />
      </DropdownMenu.Trigger>
      {menu && <Content {...menu} attempt={attempt} />}
    </DropdownMenu.Root>
  );
}

interface MenuButtonProps {
  readonly label: string;
  readonly icon: LucideIcon;
  /** Shows the label beside the icon. */
  readonly worded?: boolean;
  readonly className?: string;
  /** Called when the menu opens. */
  readonly groups: () => Groups;
}

export function MenuButton({ label, worded, groups, ...rest }: MenuButtonProps) {
  const id = useId();
  const props = {
    ...rest,
    id,
    'aria-haspopup': 'menu' as const,
    'aria-expanded': useMenu(({ menu }) => menu?.buttonId === id),
    onClick: ({ currentTarget }: MouseEvent) => showMenu(currentTarget, groups(), id),
  };
  return worded ? (
    <Button variant="quiet" {...props}>
      {label}
    </Button>
  ) : (
    <IconButton label={label} {...props} />
  );
}
