import { Window } from 'happy-dom';
import { vi } from 'vitest';

/** Globals that Node has in another form, or that the page only inherits. */
const VALUES = ['CSS', 'CustomEvent', 'Event', 'devicePixelRatio', 'localStorage', 'navigator'];
const METHODS = [
  'matchMedia',
  'getComputedStyle',
  'getSelection',
  'requestAnimationFrame',
  'cancelAnimationFrame',
];

/** A page with no layout. Its canvases have no size, so nothing is drawn on them. */
function simulatePage(): void {
  const page = new Window({ url: 'https://app/' });
  const blank = new Proxy({}, { get: () => () => ({ width: 0 }) });
  Object.assign(page.HTMLCanvasElement.prototype, { getContext: () => blank });
  // Tables and trees draw only the rows that fit.
  for (const name of ['clientWidth', 'clientHeight', 'offsetWidth', 'offsetHeight']) {
    Object.defineProperty(page.HTMLElement.prototype, name, {
      get() {
        return this.matches('[role=table], [role=tree]') ? 300 : 0;
      },
    });
  }

  const absent = Reflect.ownKeys(page).filter((name) => !(name in globalThis));
  for (const name of [...absent, ...VALUES]) vi.stubGlobal(name, page[name]);
  for (const name of METHODS) vi.stubGlobal(name, page[name].bind(page));
  vi.stubGlobal('requestIdleCallback', (callback) => setTimeout(callback));
  vi.stubGlobal('cancelIdleCallback', clearTimeout);
  // A dialog makes this part of the page inert.
  document.body.appendChild(document.createElement('div')).id = 'root';
}

if (!('window' in globalThis)) simulatePage();

vi.mock('../../renderer/editor/monaco', () => ({}));
