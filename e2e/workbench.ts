import { expect, type Page } from '@playwright/test';
import type { App } from './app';

// A search by role is slow, so these two keep to their bars.
export const runButton = (page: Page) =>
  page.locator('.workbench-toolbar').getByRole('button', { name: 'Run', exact: true });
export const runStatus = (page: Page) =>
  page.locator('.status-bar').getByRole('status', { name: 'Run status' });
export const panel = (page: Page, name: string) => page.getByRole('tabpanel', { name });
export const problemRows = (page: Page) => panel(page, 'Problems').getByRole('listitem');
export const editorLines = (page: Page) => page.locator('.monaco-editor .view-lines');
export const notices = (page: Page) => page.locator('.notices').getByRole('alert');
export const fileTab = (page: Page, name: string) =>
  page
    .getByRole('tablist', { name: 'Open files' })
    .getByRole('tab')
    .filter({ has: page.getByText(name, { exact: true }) });

/** Brings up the text of `NAME.clwb.json`, the job of the open kernel `NAME.cl`. */
export async function showJob(app: App, name: string): Promise<void> {
  await fileTab(app.page, `${name}.cl`).click();
  await app.menu('launch.text');
  await expect(fileTab(app.page, `${name}.clwb.json`)).toHaveAttribute('aria-selected', 'true');
}

/** Replaces the text of the tab in front, as Select All and Paste do. */
export async function pasteOver(page: Page, text: string): Promise<void> {
  // In the padding above the first line, clear of a kernel's Run link.
  await page
    .locator('.monaco-editor[role=code]')
    .first()
    .click({ position: { x: 100, y: 3 } });
  await page.keyboard.press('ControlOrMeta+A');
  // The system's clipboard is shared with whatever else runs on this display.
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    const init = { clipboardData, bubbles: true, cancelable: true };
    document.activeElement!.dispatchEvent(new ClipboardEvent('paste', init));
  }, text);
}

/** Presses Run, and waits for the run to end, well or badly. */
export async function run(page: Page): Promise<void> {
  await runButton(page).click();
  await expect(runButton(page)).toBeEnabled();
}
