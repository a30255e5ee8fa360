import { getHalf, showDocument, useDocuments } from '../documents/store';
import type { Command } from '../feature';
import { bridge } from '../ipc';
import { onceDrawn } from '../ui/onceDrawn';
import { useLayout } from '../workbench/layout';
import { TOGGLE_COMMENT } from './comment';
import { useEditor } from './instance';
import { useEditorSettings } from './settings';

const instance = () => useEditor.getState().instance;
const hasFile = () => !!useDocuments.getState().active;

function focusEditor(): void {
  useLayout.setState({ maximized: undefined });
  const { active, activeHalf } = useDocuments.getState();
  if (active) showDocument(active, getHalf(activeHalf));
  instance()?.focus();
  // It may have been hidden until now.
  if (!instance()?.hasTextFocus()) onceDrawn(() => instance()?.focus());
}

function trigger(action: string): void {
  focusEditor();
  instance()?.trigger('menu', action, null);
}

/** Presses a shortcut on what has the focus, and says whether that took it. */
function offerKey(shortcut: string): boolean {
  const key = shortcut.at(-1)!;
  const [shiftKey, altKey] = ['Shift', 'Alt'].map((name) => shortcut.includes(name));
  const init = { key, code: `Key${key}`, ctrlKey: true, shiftKey, altKey };
  const event = new KeyboardEvent('keydown', { ...init, bubbles: true, cancelable: true });
  return !document.activeElement!.dispatchEvent(event);
}

/**
 * An item of the Edit menu, which goes to what has the focus, as its key does. A field or a view
 * that does not take the key gets `elsewhere`. From the toolbar and the tabs, it is the editor's.
 */
function editCommand(localKey: string, action: string, elsewhere?: (focused: Element) => unknown) {
  function run() {
    const focused = document.activeElement!;
    const inView = focused.closest('input, textarea, .view, [role=dialog]');
    if (instance()?.hasTextFocus() || !(inView || useDocuments.getState().page)) trigger(action);
    else if (!offerKey(localKey)) elsewhere?.(focused);
  }
  return { localKey, menu: 'Edit', run } as const;
}

const isField = (element: Element) => element.matches('input, textarea');
const inField = (command: string) => (focused: Element) =>
  isField(focused) && document.execCommand(command);

function selectAll(focused: Element): void {
  if (isField(focused)) document.execCommand('selectAll');
  else getSelection()!.selectAllChildren(focused.closest('.view') ?? focused);
}

/** A view with no search of its own leaves it to the editor. */
const search = (localKey: string, action: string) =>
  editCommand(localKey, action, () => hasFile() && trigger(action));

export const commands: readonly Command[] = [
  { id: 'editor.focus', title: 'Go to the Editor', key: 'Mod+1', menu: 'Go', run: focusEditor },
  {
    id: 'editor.wordWrap',
    title: 'Word Wrap',
    key: 'Alt+Z',
    menu: 'View',
    checked: () => useEditorSettings.getState().wordWrap,
    run: () => useEditorSettings.setState(({ wordWrap }) => ({ wordWrap: !wordWrap })),
  },
  { id: 'edit.undo', title: 'Undo', section: 0, ...editCommand('Mod+Z', 'undo', inField('undo')) },
  {
    id: 'edit.redo',
    title: 'Redo',
    section: 0,
    ...editCommand('Mod+Shift+Z', 'redo', inField('redo')),
  },
  {
    id: 'edit.selectAll',
    title: 'Select All',
    section: 2,
    ...editCommand('Mod+A', 'editor.action.selectAll', selectAll),
  },
  { id: 'edit.find', title: 'Find', section: 3, ...search('Mod+F', 'actions.find') },
  {
    id: 'edit.replace',
    title: 'Replace',
    section: 3,
    ...search(
      bridge.platform === 'darwin' ? 'Mod+Alt+F' : 'Mod+H',
      'editor.action.startFindReplaceAction',
    ),
  },
  {
    id: 'edit.comment',
    title: 'Toggle Comment',
    section: 3,
    inEditor: true,
    enabled: hasFile,
    ...editCommand('Mod+/', TOGGLE_COMMENT),
  },
];

/** The editor's own actions, for the palette. */
export const editorActions = (): Command[] =>
  (hasFile() ? (instance()?.getSupportedActions() ?? []) : [])
    .filter(({ label }) => label && !label.startsWith('Developer'))
    .map(({ id, label }) => ({
      id: `monaco:${id}`,
      title: label,
      submenu: 'Editor',
      run: () => trigger(id),
    }));
