import { useEffect, useState } from 'react';
import { Tooltip } from './Tooltip';

const DELAY_MS = 400;
/** How far above the pointer's element the box that cuts its text may be. */
const MOST_LEVELS = 3;

/** Of a list's padding and its arrow. */
const SELECT_TRIM = 22;

/** A list does not scroll, so its text must be measured. */
function isCutInList(list: HTMLSelectElement): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(list);
  context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return context.measureText(textOf(list)).width > list.offsetWidth - SELECT_TRIM;
}

function isClipped(box: Element): boolean {
  if (box instanceof HTMLSelectElement) return isCutInList(box);
  if (box.scrollWidth <= box.clientWidth) return false;
  return getComputedStyle(box).textOverflow === 'ellipsis';
}

function clippedUnderPointer(target: Element | null, levels = MOST_LEVELS): Element[] {
  if (!target || !levels) return [];
  return isClipped(target) ? [target] : clippedUnderPointer(target.parentElement, levels - 1);
}

/** In the control that has the keyboard, or in the current row of a list that has it. */
function clippedInFocus(): Element[] {
  const focused = document.activeElement;
  if (!focused?.matches(':focus-visible')) return [];
  const current = document.getElementById(focused.getAttribute('aria-activedescendant') ?? '');
  const row = current ?? focused;
  const parts = [row, ...row.querySelectorAll(':not(option)')];
  return parts.length > 50 ? [] : parts.filter(isClipped);
}

function textOf(box: Element): string {
  if (box instanceof HTMLSelectElement) return box.selectedOptions[0]?.text ?? '';
  return box instanceof HTMLInputElement ? box.value : (box as HTMLElement).innerText;
}

/** Shows the whole of any text that is cut short, once the pointer or the keyboard rests on it. */
export function ClippedText() {
  const [shown, setShown] = useState<{ lines: string[]; box: DOMRect; isField: boolean }>();
  useEffect(() => {
    let timer: number | undefined;
    function hide() {
      clearTimeout(timer);
      setShown(undefined);
    }
    function look({ type, target }: Event) {
      hide();
      if (!(target instanceof Element) || target.closest('.monaco-editor')) return;
      // Such a button has a tooltip of its own.
      if (target.closest('[data-tip]')) return;
      timer = window.setTimeout(() => {
        const title = target.closest<HTMLElement>('[title]')?.title;
        const untitled = (box: Element) => !title?.includes(textOf(box));
        const pointed = type === 'pointerover';
        const boxes = pointed ? clippedUnderPointer(target).filter(untitled) : clippedInFocus();
        if (boxes[0])
          setShown({
            lines: boxes.map(textOf),
            box: boxes[0].getBoundingClientRect(),
            isField: boxes[0].matches('input'),
          });
      }, DELAY_MS);
    }
    const stop = new AbortController();
    const options = { capture: true, passive: true, signal: stop.signal };
    const onKeyUp = (event: KeyboardEvent) => event.key !== 'Escape' && look(event);
    window.addEventListener('pointerover', look, options);
    window.addEventListener('keyup', onKeyUp, options);
    // A field that was clicked shows its whole text too, to be read while it is edited.
    const onClick = (event: Event) => event.target instanceof HTMLInputElement && look(event);
    window.addEventListener('click', onClick, options);
    for (const type of ['pointerdown', 'pointerout', 'keydown', 'wheel'])
      window.addEventListener(type, hide, options);
    return () => (stop.abort(), clearTimeout(timer));
  }, []);
  if (!shown) return null;
  const content = shown.lines.map((line, index) => <div key={index}>{line}</div>);
  return (
    // Below a field stands what it comes to.
    <Tooltip
      at={shown.box}
      side={shown.isField ? 'top' : 'bottom'}
      align="start"
      className="whole-text"
    >
      {content}
    </Tooltip>
  );
}
