import { bridge, call } from '../ipc';
import { attempt } from './notices';
import { contributions } from './registry';

const isMac = bridge.platform === 'darwin';

const findCommand = (id: string) => contributions('commands').find((command) => command.id === id);

export function runCommand(id: string): void {
  const command = findCommand(id);
  if (command && command.enabled?.() !== false) void attempt(command.run).then(updateMenu);
}

let sentMenu: string | undefined;

export function updateMenu(): void {
  const entries = contributions('commands').flatMap(
    ({ id, title, menu, section = 0, submenu, key, checked }) =>
      menu ? { id, title, menu, section, submenu, key, checked: checked?.() } : [],
  );
  if (JSON.stringify(entries) === sentMenu) return;
  sentMenu = JSON.stringify(entries);
  void attempt(() => call('window.menu', entries));
}

/** `Ctrl+Enter`, as this system writes it. */
export const shortcutOf = (id: string): string | undefined =>
  findCommand(id)?.key?.replace('Mod+', isMac ? '⌘' : 'Ctrl+');

/** `Run (Ctrl+Enter)` */
export function tooltipOf(id: string): string {
  const shortcut = shortcutOf(id);
  return `${findCommand(id)?.title}${shortcut ? ` (${shortcut})` : ''}`;
}

function keyOf(event: KeyboardEvent): string {
  // On a layout without Latin letters, shortcuts go by the key's position.
  const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^Key/, '');
  return [
    (isMac ? event.metaKey : event.ctrlKey) && 'Mod',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
    name.length === 1 ? name.toUpperCase() : name,
  ]
    .filter(Boolean)
    .join('+');
}

function onKeyDown(event: KeyboardEvent): void {
  const key = keyOf(event);
  const command = contributions('commands').find((command) => command.key === key);
  if (!command || document.querySelector(':modal')) return;
  event.preventDefault();
  event.stopPropagation();
  // A field hands over what was typed when it loses focus, and the command must see that.
  if (event.target instanceof HTMLInputElement) {
    event.target.blur();
    event.target.focus();
  }
  runCommand(command.id);
}

export function listenForCommands(): void {
  // In the capture phase, to come before Monaco's own bindings.
  window.addEventListener('keydown', onKeyDown, { capture: true });
  bridge.on('command', ({ id }) => runCommand(id));
  updateMenu();
}
