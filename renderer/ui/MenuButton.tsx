import type { LucideIcon } from 'lucide-react';
import { Fragment, type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button, IconButton } from './Button';
import './MenuButton.css';

export interface MenuItem {
  readonly title: string;
  readonly icon?: LucideIcon;
  /** At the right: a shortcut, or a few words. */
  readonly detail?: string;
  readonly disabled?: boolean;
  readonly run: () => void;
}

interface MenuProps {
  readonly label: string;
  /** A line stands between groups. */
  readonly groups: readonly (readonly MenuItem[])[];
  readonly anchor: HTMLElement;
  readonly close: () => void;
}

const MARGIN = 4;

function Menu({ label, groups, anchor, close }: MenuProps) {
  const ref = useRef<HTMLDivElement>(null);
  const enabled = () => [...ref.current!.querySelectorAll<HTMLElement>('button:enabled')];
  useLayoutEffect(() => {
    const { style, offsetWidth: width, offsetHeight: height } = ref.current!;
    const { right, bottom, top } = anchor.getBoundingClientRect();
    const fitsBelow = bottom + height + MARGIN <= innerHeight;
    style.left = `${Math.max(MARGIN, right - width)}px`;
    style.top = `${Math.max(MARGIN, fitsBelow ? bottom : top - height)}px`;
    (enabled()[0] ?? ref.current!).focus();
  }, [anchor]);

  function onKeyDown(event: KeyboardEvent) {
    const items = enabled();
    const at = items.indexOf(document.activeElement as HTMLElement);
    const fromNext = [...items.slice(at + 1), ...items.slice(0, at + 1)];
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const { key } = event;
    event.stopPropagation();
    if (key === 'Enter' || key === ' ') return;
    event.preventDefault();
    if (key === 'Escape' || key === 'Tab') close();
    else if (key in moves) items.at(moves[key]! % items.length)?.focus();
    else fromNext.find((item) => item.textContent[0]?.toLowerCase() === key)?.focus();
  }

  return createPortal(
    <div className="menu-backdrop" onClick={close} onWheel={close}>
      <div
        ref={ref}
        className="menu"
        role="menu"
        tabIndex={-1}
        aria-label={label}
        onKeyDown={onKeyDown}
        onWheel={(event) => event.stopPropagation()}
        onClick={(event) => event.stopPropagation()}
      >
        {groups.map((items, i) => (
          <Fragment key={i}>
            {i > 0 && <hr />}
            {items.map(({ title, icon: Icon, detail, disabled, run }) => (
              <button
                key={title}
                type="button"
                role="menuitem"
                aria-label={title}
                disabled={disabled}
                onPointerMove={({ currentTarget }) => currentTarget.focus()}
                onClick={() => {
                  close();
                  run();
                }}
              >
                {Icon && <Icon size={14} aria-hidden />}
                <span className="spacer">{title}</span>
                {detail && <span className="muted ellipsis">{detail}</span>}
              </button>
            ))}
          </Fragment>
        ))}
      </div>
    </div>,
    document.body,
  );
}

interface MenuButtonProps {
  readonly label: string;
  readonly icon: LucideIcon;
  /** Shows the label beside the icon. */
  readonly worded?: boolean;
  readonly className?: string;
  /** Called while the menu is open. */
  readonly groups: () => MenuProps['groups'];
}

export function MenuButton({ label, worded, groups, ...rest }: MenuButtonProps) {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const close = () => {
    anchor?.focus();
    setAnchor(undefined);
  };
  const props = {
    ...rest,
    'aria-haspopup': 'menu' as const,
    'aria-expanded': !!anchor,
    onClick: (event: { currentTarget: HTMLElement }) => setAnchor(event.currentTarget),
  };
  return (
    <>
      {worded ? (
        <Button variant="quiet" {...props}>
          {label}
        </Button>
      ) : (
        <IconButton label={label} {...props} />
      )}
      {anchor && <Menu {...{ label, anchor, close }} groups={groups().filter((g) => g.length)} />}
    </>
  );
}
