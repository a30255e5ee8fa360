import { Check } from 'lucide-react';
import { Fragment, type KeyboardEvent, useLayoutEffect, useRef } from 'react';
import { useMenu } from '../ui/menu';
import { attempt } from './notices';
import './PopupMenu.css';

const MARGIN = 4;

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const items = [...event.currentTarget.querySelectorAll('button')];
  const at = items.findIndex((item) => item === document.activeElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)?.focus();
}

/** Draws what `showMenu` asks for. */
export function PopupMenu() {
  const { menu } = useMenu();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!menu || !dialog) return;
    dialog.showModal();
    dialog.style.left = `${Math.min(menu.x, innerWidth - dialog.offsetWidth - MARGIN)}px`;
    dialog.style.top = `${Math.min(menu.y, innerHeight - dialog.offsetHeight - MARGIN)}px`;
  }, [menu]);
  if (!menu) return null;

  function close() {
    ref.current?.close();
    useMenu.setState({ menu: undefined });
  }
  return (
    <dialog
      ref={ref}
      className="popup-menu"
      onCancel={close}
      onMouseDown={({ target }) => target === ref.current && close()}
    >
      <div role="menu" onKeyDown={moveFocus}>
        {menu.sections.map((items, section) => (
          <Fragment key={section}>
            {section > 0 && <hr />}
            {items.map(({ label, hint, checked, run }, index) => (
              <button
                key={index}
                type="button"
                role={checked === undefined ? 'menuitem' : 'menuitemradio'}
                aria-checked={checked}
                onMouseMove={({ currentTarget }) => currentTarget.focus()}
                onClick={() => {
                  close();
                  void attempt(run);
                }}
              >
                {checked && <Check size={14} aria-hidden />}
                <span className="ellipsis spacer">{label}</span>
                {hint && (
                  <span className="muted" aria-hidden>
                    {hint}
                  </span>
                )}
              </button>
            ))}
          </Fragment>
        ))}
      </div>
    </dialog>
  );
}
