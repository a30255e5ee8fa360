import { call } from '../ipc';
import { showMenu, type MenuItem } from '../ui/Menu';
import { allCommands, keyLabel, runCommand, shortcutOf } from '../workbench/commands';
import { editor } from './monaco';

const CLIPBOARD = [
  ['Cut', 'cut', 'Mod+X'],
  ['Copy', 'copy', 'Mod+C'],
  ['Paste', 'paste', 'Mod+V'],
] as const;

const commandItems = (menu: string): MenuItem[] =>
  allCommands()
    .filter((command) => command.inEditor && command.menu === menu && command.enabled?.() !== false)
    .map(({ id, title }) => ({ title, detail: shortcutOf(id), run: () => runCommand(id) }));

/** In place of Monaco's menu, whose Paste would have to read the clipboard from the page. */
export function showEditorMenu(
  instance: editor.ICodeEditor,
  { target, event }: editor.IEditorMouseEvent,
): void {
  const { CONTENT_TEXT, CONTENT_EMPTY, TEXTAREA } = editor.MouseTargetType;
  if (![CONTENT_TEXT, CONTENT_EMPTY, TEXTAREA].includes(target.type)) return;
  event.preventDefault();
  instance.focus();
  const { position } = target;
  if (position && !instance.getSelections()?.some((range) => range.containsPosition(position)))
    instance.setPosition(position);
  const clipboard = CLIPBOARD.map(([title, action, key]) => ({
    title,
    detail: keyLabel(key),
    run: () => call('window.clipboard', action),
  }));
  showMenu(event.browserEvent, [
    commandItems('Go'),
    commandItems('Run'),
    clipboard,
    commandItems('Edit'),
  ]);
}
