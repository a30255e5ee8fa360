import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { type MenuEntry, type MenuName, MENUS } from '../shared/ipc/window';

const mac = process.platform === 'darwin';

const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

/** The sections that Electron carries out itself. */
const BUILT_IN: Partial<Record<MenuName, { before?: Item[][]; after?: Item[][] }>> = {
  File: { after: mac ? [] : [roles('quit')] },
  Edit: { before: [roles('undo', 'redo'), roles('cut', 'copy', 'paste', 'selectAll')] },
  View: { after: [roles('togglefullscreen', 'toggleDevTools')] },
};

/** An ampersand marks the letter to underline. */
const labelOf = (title: string) => title.replaceAll('&', '&&');

/** `send` takes the id of one of the page's commands. */
export function createMenu(entries: readonly MenuEntry[], send: (id: string) => void): Menu {
  // The page handles its own shortcuts, so the menu only shows them. macOS registers them anyway.
  const itemOf = ({ id, title, key, checked }: MenuEntry): Item => ({
    id,
    label: labelOf(title),
    accelerator: key?.replace('Mod', 'CmdOrCtrl').replace('Arrow', ''),
    registerAccelerator: false,
    ...(checked !== undefined && { type: 'checkbox', checked }),
    click(_item, _window, event) {
      if (!event.triggeredByAccelerator) send(id);
    },
  });

  const itemsOf = (section: readonly MenuEntry[]): Item[] =>
    section.flatMap((entry) => {
      if (!entry.submenu) return itemOf(entry);
      const siblings = section.filter(({ submenu }) => submenu === entry.submenu);
      return entry === siblings[0] ? { label: entry.submenu, submenu: siblings.map(itemOf) } : [];
    });

  function menuOf(name: MenuName): Item[] {
    const own = entries.filter(({ menu }) => menu === name);
    const numbers = [...new Set(own.map(({ section }) => section))].sort((a, b) => a - b);
    const { before = [], after = [] } = BUILT_IN[name] ?? {};
    const sections = numbers.map((n) => itemsOf(own.filter(({ section }) => section === n)));
    const submenu = [...before, ...sections, ...after]
      .flatMap((items): Item[] => [{ type: 'separator' }, ...items])
      .slice(1);
    return submenu.length ? [{ label: `&${name}`, submenu }] : [];
  }

  return Menu.buildFromTemplate([...(mac ? roles('appMenu') : []), ...MENUS.flatMap(menuOf)]);
}
