import axeCore from 'axe-core';
import { expect, ONE_CORE, test } from './app';
import { resize, settle, TOUR, tourOptions } from './tour';

/** In the page. */
declare const axe: typeof axeCore;

/** A second theme changes only what these rules look at. */
const OF_COLOURS = { runOnly: ['color-contrast', 'link-in-text-block'] };
/** This rule is slow, and what it finds is never serious. */
const OF_ALL = { rules: { region: { enabled: false } } };

async function seriousViolations(rules: axeCore.RunOptions): Promise<string[]> {
  const { violations } = await axe.run({ ...rules, resultTypes: ['violations'] });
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
  const { env, ...options } = tourOptions();
  const app = await launch({ ...options, env: { ...env, ...ONE_CORE } });
  await resize(app, 1280, 720);
  await app.page.evaluate(axeCore.source);
  const themes = ['dark', 'light'] as ('dark' | 'light')[];
  for (const [name, reach] of TOUR) {
    await test.step(name, () => reach(app));
    // Each view begins in the theme that the last one ended in.
    for (const colorScheme of themes.reverse()) {
      await app.page.emulateMedia({ colorScheme });
      await settle(app);
      const rules = colorScheme === themes[0] ? OF_ALL : OF_COLOURS;
      const violations = await app.page.evaluate(seriousViolations, rules);
      expect.soft(violations, `${name}, ${colorScheme}`).toEqual([]);
    }
    expect.soft(await app.page.evaluate(clippedControls), name).toEqual([]);
  }
});
