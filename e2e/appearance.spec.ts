import axeCore from 'axe-core';
import { expect, test } from './app';
import { resize, settle, TOUR, tourOptions } from './tour';

/** In the page. */
declare const axe: typeof axeCore;

async function seriousViolations(): Promise<string[]> {
  const { violations } = await axe.run({ resultTypes: ['violations'] });
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id}: ${any[0]?.message ?? ''} ${html.slice(0, 160)}`),
    );
}

/** The controls that stick out sideways from a box that can't be scrolled. */
function clippedControls(): string[] {
  const isClipped = (control: Element): boolean => {
    const { left, right, width } = control.getBoundingClientRect();
    for (let box = control.parentElement; width && box; box = box.parentElement) {
      const { overflowX } = getComputedStyle(box);
      if (overflowX === 'auto') return false;
      const bounds = box.getBoundingClientRect();
      const clips = overflowX !== 'visible' || box === document.body;
      if (clips && (left < bounds.left - 1 || right > bounds.right + 1)) return true;
    }
    return false;
  };
  return [...document.querySelectorAll('button, input, select')]
    .filter((control) => !control.closest('.monaco-editor') && isClipped(control))
    .map((control) => control.outerHTML.slice(0, 160));
}

test('every view is accessible in both themes, and fits 1280×720', async ({ launch }) => {
  test.setTimeout(600_000);
  const app = await launch(tourOptions());
  await resize(app, 1280, 720);
  await app.page.evaluate(axeCore.source);
  for (const [name, reach] of TOUR) {
    await test.step(name, () => reach(app));
    for (const colorScheme of ['dark', 'light'] as const) {
      await app.page.emulateMedia({ colorScheme });
      await settle(app);
      const violations = await app.page.evaluate(seriousViolations);
      expect.soft(violations, `${name}, ${colorScheme}`).toEqual([]);
    }
    expect.soft(await app.page.evaluate(clippedControls), name).toEqual([]);
  }
});
