import type { Sort } from '../../shared/trace/listing';
import type { Column } from '../ui/VirtualTable';

/** Names and times start from the least. For any other column, the most is what one looks for. */
const ASCENDING_FIRST = ['type', 'label', 'queue', 'start', 'cause', 'device'];

/** Gives the function that makes a column sort by a key. */
export const sortingBy =
  <Key extends string>(sort: Sort<Key>, change: (sort: Sort<Key>) => void) =>
  (key: Key): Column['sort'] => ({
    order: sort.key !== key ? undefined : sort.descending ? 'descending' : 'ascending',
    toggle: () =>
      change({
        key,
        descending: sort.key === key ? !sort.descending : !ASCENDING_FIRST.includes(key),
      }),
  });
