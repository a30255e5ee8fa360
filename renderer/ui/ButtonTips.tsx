import { useEffect, useState } from 'react';
import { Tooltip } from './Tooltip';

const DELAY_MS = 700;
/** For this long after one tip, the next shows at once. */
const NO_DELAY_MS = 300;

const ownerOf = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>('[data-tip]') : null;

function followTips(show: (owner?: HTMLElement) => void): () => void {
  let pointed: HTMLElement | null = null;
  let shown: HTMLElement | undefined;
  let timer: number | undefined;
  let leftAt = -Infinity;

  function set(owner?: HTMLElement) {
    clearTimeout(timer);
    if (owner !== shown) show((shown = owner));
  }

  function pointAt(owner: HTMLElement | null) {
    if (owner === pointed) return;
    clearTimeout(timer);
    if (shown === pointed) {
      set();
      leftAt = performance.now();
    }
    pointed = owner;
    const delay = performance.now() - leftAt < NO_DELAY_MS ? 0 : DELAY_MS;
    if (owner) timer = window.setTimeout(() => owner.isConnected && set(owner), delay);
  }

  function onFocus({ target }: FocusEvent) {
    // The focus also comes back from a menu that was used with the mouse.
    if ((target as Element).matches(':focus-visible')) set(ownerOf(target) ?? undefined);
  }

  const stop = new AbortController();
  const options = { capture: true, passive: true, signal: stop.signal };
  window.addEventListener('pointerover', ({ target }) => pointAt(ownerOf(target)), options);
  window.addEventListener('pointerout', (event) => pointAt(ownerOf(event.relatedTarget)), options);
  window.addEventListener('focusin', onFocus, options);
  for (const type of ['pointerdown', 'keydown', 'focusout', 'wheel'])
    window.addEventListener(type, () => set(), options);
  return () => (stop.abort(), clearTimeout(timer));
}

/**
 * Shows the `data-tip` of the element that has the pointer or the keyboard. One tooltip serves
 * them all, since one for each would cost many times as much to draw as the buttons do.
 */
export function ButtonTips() {
  const [owner, setOwner] = useState<HTMLElement>();
  useEffect(() => followTips(setOwner), []);
  return owner && <Tooltip at={owner.getBoundingClientRect()}>{owner.dataset.tip}</Tooltip>;
}
