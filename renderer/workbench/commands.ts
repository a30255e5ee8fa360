import type { Command } from '../feature';
import { bridge, call } from '../ipc';
import { commitField } from '../ui/Field';
import { attempt } from './notices';
import { contributions } from './registry';

const isMac = bridge.platform === 'darwin';

export const allCommands = (): Command[] => [
  ...contributions('commands'),
  ...contributions('changingCommands').flatMap((list) => list()),
];

const findCommand = (id: string) =>
  contributions('commands').find((command) => command.id === id) ??
  allCommands().find((command) => command.id === id);

export function runCommand(id: string): void {
  const command = findCommand(id);
  // Choosing a tick box flips it in the native menu, whatever the command does.
  if (command && command.enabled?.() !== false)
    void attempt(command.run).then(() => (command.checked ? sendMenu(true) : updateMenu()));
}

let sentMenu: string | undefined;

function sendMenu(force: boolean): void {
  const entries = allCommands().flatMap(
    ({ id, title, menu, section = 0, submenu, key, localKey, checked }) =>
      menu
        ? {
            id,
            title,
            menu,
            section,
            submenu,
            key: key ?? localKey,
            local: !!localKey,
            checked: checked?.(),
          }
        : [],
  );
  if (!force && JSON.stringify(entries) === sentMenu) return;
  sentMenu = JSON.stringify(entries);
  void attempt(() => call('window.menu', entries));
}

/** Building the native menu takes as long as a frame, and the start changes it several times. */
const MENU_PAUSE_MS = 200;
let menuTimer: ReturnType<typeof setTimeout> | undefined;

export function updateMenu(): void {
  clearTimeout(menuTimer);
  menuTimer = setTimeout(() => void attempt(() => sendMenu(false)), MENU_PAUSE_MS);
}

/** `Ctrl+Enter`, as this system writes it. */
export const keyLabel = (key: string): string => key.replace('Mod+', isMac ? '⌘' : 'Ctrl+');

export function shortcutOf(id: string): string | undefined {
  const { localKey, key = localKey } = findCommand(id) ?? {};
  return key && keyLabel(key);
}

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
  // On Windows AltGr counts as Ctrl+Alt, and it types letters.
  if (event.getModifierState('AltGraph') && !isMac) return;
  const key = keyOf(event);
  // Typing and moving the cursor must not pay for listing the changing commands.
  const commands = key.startsWith('Mod+') ? allCommands() : contributions('commands');
  const command = commands.find((c) => c.key === key || c.otherKeys?.includes(key));
  if (!command || document.querySelector('.backdrop')) return;
  if (command.inEditor && !document.activeElement?.closest('.editor-host')) return;
  if (command.sharesKey && !command.enabled?.()) return;
  event.preventDefault();
  event.stopPropagation();
  commitField();
  runCommand(command.id);
}

/** Chromium has one history for all fields, and would undo in one that has lost the focus. */
function keepUndoInField(event: InputEvent): void {
  if (event.inputType.startsWith('history') && event.target !== document.activeElement)
    event.preventDefault();
}

export function listenForCommands(): void {
  // In the capture phase, to come before Monaco's own bindings.
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('beforeinput', keepUndoInField, { capture: true });
  bridge.on('command', ({ id }) => {
    // Undo and its like are for the field itself, as it stands.
    if (!findCommand(id)?.localKey) commitField();
    runCommand(id);
  });
  updateMenu();
}
