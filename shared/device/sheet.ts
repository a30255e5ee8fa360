import type { DeviceListing, ListedDevice, ListedPlatform } from './model';
import { PROPERTY_GROUPS, type PropertyValues } from './properties';
import { containsText } from './predicates';

/** Text, the items of a list, or nothing where the driver gave no answer. */
export type Cell = string | readonly string[] | undefined;

export interface SheetRow {
  readonly name: string;
  readonly label: string;
  /** One for each column. */
  readonly cells: readonly Cell[];
  readonly differs: boolean;
}

export interface SheetGroup {
  readonly title: string;
  readonly rows: readonly SheetRow[];
}

export interface SheetOptions {
  /** Words that must each be in the row's names, its group's title or a value. */
  readonly search?: string;
  readonly differencesOnly?: boolean;
}

const isOnPlatform = (device: ListedDevice, { name, driver, host }: ListedPlatform) =>
  device.platform === name && device.driver === driver && device.host === host;

/** A device's properties, followed by its platform's. */
export const propertiesOf = (listing: DeviceListing, device: ListedDevice): PropertyValues => ({
  ...listing.properties?.[device.key],
  ...listing.platforms.find((platform) => isOnPlatform(device, platform))?.properties,
});

const itemsOf = (cell: Cell): readonly string[] =>
  typeof cell === 'string' ? [cell] : (cell ?? []);

/** Whether every cell has the item. */
export const isCommon = (cells: readonly Cell[], item: string): boolean =>
  cells.every((cell) => itemsOf(cell).includes(item));

/** Keeps of a list only the items asked for, so that one extension is not lost among sixty. */
const keepItems = (cells: readonly Cell[], keep: (item: string) => boolean): Cell[] =>
  cells.map((cell) => (typeof cell === 'object' ? cell.filter(keep) : cell));

function narrow(row: SheetRow, title: string, options: SheetOptions): SheetRow[] {
  const words = (options.search ?? '').split(/\s+/).filter(Boolean);
  const heading = `${title} ${row.label} ${row.name}`;
  const wanted = (item: string) =>
    words.every((word) => containsText(heading, word) || containsText(item, word)) &&
    !(options.differencesOnly && isCommon(row.cells, item));
  if (!row.cells.flatMap(itemsOf).some(wanted)) return [];
  return [{ ...row, cells: keepItems(row.cells, wanted) }];
}

/** The properties of one or more devices side by side, decoded and grouped. */
export function sheetOf(
  columns: readonly PropertyValues[],
  options: SheetOptions = {},
): SheetGroup[] {
  return Object.entries(PROPERTY_GROUPS)
    .map(([title, group]) => ({
      title,
      rows: Object.entries(group).flatMap(([name, [, codec, label]]) => {
        const cells = columns.map(({ [name]: value }) =>
          value === undefined ? value : codec.show(value),
        );
        const differs = cells.flatMap(itemsOf).some((item) => !isCommon(cells, item));
        return narrow({ name, label, cells, differs }, title, options);
      }),
    }))
    .filter(({ rows }) => rows.length);
}
