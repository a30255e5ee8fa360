import { search } from '../../../../shared/search';

/** No event carries more bytes. */
export const CELL_BYTES = 8;

const NONE: readonly number[] = [];

/** How many of some ascending events come before one. */
export const countBefore = (events: ArrayLike<number>, event: number): number =>
  search(0, events.length, (i) => events[i]! >= event);

/** Where in its memory each event begins, and how many bytes it has. */
export interface Extents {
  start(event: number): number;
  size(event: number): number;
}

/** The writes to one memory, or its reads, in order. */
export class Accesses {
  readonly all: number[] = [];
  private cells: Map<number, number[]> | undefined;

  constructor(private readonly extents: Extents) {}

  overlaps(event: number, offset: number, bytes: number): boolean {
    const start = this.extents.start(event);
    return start < offset + bytes && offset < start + this.extents.size(event);
  }

  /** Those that touch the one or two cells in which a number lies. */
  near(offset: number, bytes: number): readonly number[] {
    const cells = (this.cells ??= this.byCell());
    const first = cells.get(Math.floor(offset / CELL_BYTES)) ?? NONE;
    const second = cells.get(Math.floor((offset + bytes - 1) / CELL_BYTES)) ?? NONE;
    return first === second ? first : [...new Set([...first, ...second])].sort((a, b) => a - b);
  }

  private byCell(): Map<number, number[]> {
    const cells = new Map<number, number[]>();
    for (const event of this.all) {
      const start = this.extents.start(event);
      const end = start + this.extents.size(event);
      for (let cell = Math.floor(start / CELL_BYTES); cell * CELL_BYTES < end; cell++) {
        const list = cells.get(cell);
        if (list) list.push(event);
        else cells.set(cell, [event]);
      }
    }
    return cells;
  }
}
