import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { MenuName } from '../shared/ipc/window';
import type { JobEdit, Problem, Topic } from '../shared/problem';

/** A part of the window with a title. It is drawn in a flex column that it may fill. */
export interface View {
  readonly id: string;
  readonly title: string;
  /** May be `lazy`. */
  readonly component: ComponentType;
}

/** `side` stands beside the source. The other two share the room below it. */
export type Dock = 'side' | 'left' | 'right';

export type LayoutName = 'write' | 'debug' | 'measure';

/** A tab of a dock. It is mounted when first shown there, and stays so while hidden. */
export interface Panel extends View {
  /** Where it stands in each layout that has it, until the user moves it. The first is its own. */
  readonly docks: Partial<Record<LayoutName, Dock>>;
  /** Beside the source it needs the width of a form, and not half the window. */
  readonly narrow?: boolean;
  /** Drawn after the title. */
  readonly badge?: ComponentType;
  /** The shortcut that shows it. */
  readonly key?: string;
}

export interface SidebarView extends View {
  readonly icon: LucideIcon;
  /** The shortcut that shows it. */
  readonly key?: string;
}

/** A tab among the files that is not a file. `openPage(id)` shows it. */
export interface EditorPage extends View {
  readonly icon: LucideIcon;
}

/** The palette lists every command that is enabled. */
export interface Command {
  /** `run.start`. The main process names it when a menu item is chosen. */
  readonly id: string;
  readonly title: string;
  /** `Mod+Shift+S`: modifiers in the order Mod, Alt, Shift. Mod is Ctrl, or ⌘ on macOS. */
  readonly key?: string;
  readonly otherKeys?: readonly string[];
  /** A shortcut that is only shown, since the control in focus acts on it. */
  readonly localKey?: string;
  /** While it is disabled its key is the system's, as F11 is for the full screen. */
  readonly sharesKey?: boolean;
  /** It acts at the editor's cursor: its key works only there, and the editor's own menu lists it. */
  readonly inEditor?: boolean;
  /** The native menu that lists it, if any. */
  readonly menu?: MenuName;
  /** Its group in that menu, lowest first. By default the feature's `order`. */
  readonly section?: number;
  readonly submenu?: string;
  /** Makes it a tick box in the menu. */
  readonly checked?: () => boolean;
  readonly enabled?: () => boolean;
  /** What it throws is shown to the user. */
  readonly run: () => unknown;
}

/** A row of the settings page. `workbench/settings.ts` makes one of a store's field. */
export interface Setting {
  readonly title: string;
  /** What it does, in a sentence or two. */
  readonly about: string;
  /** A tick box is `on` or `off`. A list has each value with its title. */
  readonly control: 'tick' | 'text' | readonly (readonly [value: string, title: string])[];
  /** What `read` gives until the user changes it. */
  readonly usual: string;
  readonly read: () => string;
  /** Fails, and changes nothing, if the text is no value of this setting. */
  readonly write: (text: string) => void;
  readonly reset: () => void;
  readonly subscribe: (listener: () => void) => () => void;
}

/** Several features may add to a group of one title. */
export interface SettingGroup {
  readonly title: string;
  readonly topic?: Topic;
  readonly settings: readonly Setting[];
}

/** What a folder adds to the window. The build finds the `feature` that each `feature.ts` exports. */
export interface Feature {
  /** Lower comes first, in every place that features share. */
  readonly order: number;
  /** The main area. */
  readonly editor?: ComponentType;
  /** Drawn in the editor while it has no tab. */
  readonly emptyEditor?: ComponentType;
  readonly pages?: readonly EditorPage[];
  readonly panels?: readonly Panel[];
  readonly sidebarViews?: readonly SidebarView[];
  readonly toolbar?: ComponentType;
  /** At the far end of the toolbar. */
  readonly toolbarEnd?: ComponentType;
  readonly status?: ComponentType;
  /** Drawn over the window: dialogs and palettes. */
  readonly overlay?: ComponentType;
  /** Drawn in each row of Problems: buttons for the problems that the feature can help with. */
  readonly problemButtons?: ComponentType<{ problem: Problem }>;
  /** Drawn above the timeline's tracks. */
  readonly timelineBar?: ComponentType;
  /** Drawn below Results, for the selected element of a buffer that the job writes. */
  readonly elementButtons?: ComponentType<{ buffer: string; index: number }>;
  /** Carries out the part of a problem's fix that edits the job. */
  readonly fixJob?: (edits: readonly JobEdit[]) => void;
  /** Is offered each path that the user opens. Says whether it took it, in place of the editor. */
  readonly open?: (path: string) => Promise<boolean>;
  readonly settings?: readonly SettingGroup[];
  readonly commands?: readonly Command[];
  /** Commands that come and go. Call `updateMenu` when those with a `menu` do. */
  readonly changingCommands?: () => readonly Command[];
  /** Called once, before the first paint. What it throws is shown to the user. */
  readonly start?: () => unknown;
}
