import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { type MenuEntry, type MenuName, MENUS } from '../shared/ipc/window';

const mac = process.platform === 'darwin';

const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

/** The sections that Electron carries out itself. */
const BUILT_IN: Partial<Record<MenuName, { section: number; items: Item[] }>> = {
  File: { section: Infinity, items: mac ? [] : roles('quit') },
  Edit: { section: 1, items: roles('cut', 'copy', 'paste') },
  View: { section: Infinity, items: roles('togglefullscreen', 'toggleDevTools') },
};

/** An ampersand marks the letter to underline. */
const labelOf = (title: string) => title.replaceAll('&', '&&');

/** `send` takes the id of one of the page's commands. */
export function createMenu(entries: readonly MenuEntry[], send: (id: string) => void): Menu {
  // The page handles its own shortcuts, so the menu only shows them. macOS registers them anyway.
  const itemOf = ({ id, title, key, local, checked }: MenuEntry): Item => ({
    id,
    label: labelOf(title),
    accelerator: key?.replace('Mod', 'CmdOrCtrl').replace('Arrow', ''),
    registerAccelerator: false,
    ...(checked !== undefined && { type: 'checkbox', checked }),
    click(_item, _window, event) {
      if (local || !event.triggeredByAccelerator) send(id);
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
    const submenu = [...new Set(own.map(({ section }) => section))]
      .map((section) => ({ section, items: itemsOf(own.filter((e) => e.section === section)) }))
      .concat(BUILT_IN[name] ?? [])
      .sort((a, b) => a.section - b.section)
      .map(({ items }) => items)
      .filter((items) => items.length)
      .flatMap((items): Item[] => [{ type: 'separator' }, ...items])
      .slice(1);
    return submenu.length ? [{ label: `&${name}`, submenu }] : [];
  }

  return Menu.buildFromTemplate([...(mac ? roles('appMenu') : []), ...MENUS.flatMap(menuOf)]);
}
