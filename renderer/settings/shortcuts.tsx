import type { ReactElement } from 'react';
import { MENUS } from '../../shared/ipc/window';
import type { Command } from '../feature';
import { allCommands, keyLabel } from '../workbench/commands';
import { matches, SHORTCUTS } from './store';

const rank = ({ menu }: Command) => (menu ? MENUS.indexOf(menu) : MENUS.length);

/** A row for each command that has a key, in the order of the menus. */
export const shortcutRows = (search: string): ReactElement[] =>
  allCommands()
    .sort((a, b) => rank(a) - rank(b) || (a.section ?? 0) - (b.section ?? 0))
    .flatMap(({ id, title, menu, submenu, key, localKey, otherKeys = [], inEditor }) => {
      const keys = [key ?? localKey ?? [], otherKeys].flat().map(keyLabel);
      const label = submenu ? `${submenu}: ${title}` : title;
      const where = inEditor ? 'In the editor' : menu && `${menu} menu`;
      if (!keys.length || !matches(search, SHORTCUTS, label, where, ...keys)) return [];
      return (
        <div key={id} className="shortcut" role="group" aria-label={label}>
          <span>{label}</span> <span className="muted">{where}</span>{' '}
          <span>
            {keys.map((one) => (
              <kbd key={one}>{one}</kbd>
            ))}
          </span>
        </div>
      );
    });
