import { fireEvent, waitFor, within, type ByRoleMatcher } from '@testing-library/dom';
import { expect } from 'vitest';

type Name = string | RegExp;

/** A limit for a hang, not for speed. */
const WAIT = { timeout: 60_000, interval: 20, onTimeout: (error: Error) => error };

/** Lets React draw what the stores hold by now. */
export const drawn = () => new Promise((resolve) => setTimeout(resolve));

/** A part of the page, to read and to use by its accessible names. */
export class View {
  constructor(readonly element: HTMLElement) {}

  get text(): string {
    return this.element.textContent;
  }

  /** The cells of a table's selected row. */
  get selectedRow(): string[] {
    const cells = this.element.querySelectorAll('[role=row][aria-selected=true] [role=cell]');
    return [...cells].map(({ textContent }) => textContent);
  }

  shows(text: Name): Promise<void> {
    return waitFor(() => expect(this.text).toMatch(text), WAIT);
  }

  /** The text of each element that has this role. */
  all(role: ByRoleMatcher, name?: Name): string[] {
    const found = within(this.element).queryAllByRole(role, { name, hidden: true });
    return found.map(({ textContent }) => textContent);
  }

  async part(role: ByRoleMatcher, name?: Name): Promise<View> {
    const [first] = await within(this.element).findAllByRole(role, { name, hidden: true }, WAIT);
    return new View(first);
  }

  async press(name: Name, role: ByRoleMatcher = 'button'): Promise<void> {
    (await this.part(role, name)).element.click();
    await drawn();
  }

  /** Opens a button's menu, and chooses an item. */
  async choose(button: Name, item: Name): Promise<void> {
    await this.press(button);
    await (await floating.part('menu')).press(item, 'menuitem');
  }

  field(label: Name): Promise<HTMLInputElement> {
    return within(this.element).findByLabelText(label, { selector: 'input, select' }, WAIT);
  }

  async value(label: Name): Promise<string> {
    return (await this.field(label)).value;
  }

  /** Types into a field and presses Enter, or chooses an option by its value or its text. */
  async set(label: Name, text: string): Promise<void> {
    const field = await this.field(label);
    const option = [...field.querySelectorAll('option')].find((each) => each.textContent === text);
    fireEvent.change(field, { target: { value: option?.value ?? text } });
    await drawn();
    fireEvent.keyDown(field, { key: 'Enter' });
    await drawn();
  }
}

/** The whole page, where menus and pop-ups are drawn. */
export const floating = new View(document.body);

/** For `toEqual`: a list of texts that match these, in order. */
export const matching = (...patterns: Name[]) =>
  patterns.map((each) => expect.stringMatching(each));
