import type { BufferInfo, Page } from '../../shared/results/model';
import { viewOf } from '../../shared/types/scalars';

const PAGE_BYTES = 64 * 1024;
const PAGE_ELEMENTS = 256;
export const MAX_CACHED_PAGES = 256;

export interface RowRange {
  readonly first: number;
  readonly count: number;
}

/** The few pages of a buffer that were looked at last. */
export class PageCache {
  private readonly pages = new Map<number, DataView>();
  private readonly pageLength: number;

  constructor(
    readonly buffer: BufferInfo,
    private readonly fetch: (start: number, count: number) => Promise<Page>,
  ) {
    this.pageLength = Math.max(
      1,
      Math.min(PAGE_ELEMENTS, Math.floor(PAGE_BYTES / buffer.type.size)),
    );
  }

  /** The bytes of one element, if its page is here. */
  element(index: number): DataView | undefined {
    const page = this.pages.get(Math.floor(index / this.pageLength));
    const { size } = this.buffer.type;
    return (
      page && new DataView(page.buffer, page.byteOffset + (index % this.pageLength) * size, size)
    );
  }

  has(rows: RowRange): boolean {
    return this.pagesOf(rows).every((page) => this.pages.has(page));
  }

  async load(rows: RowRange): Promise<void> {
    const wanted = this.pagesOf(rows);
    const missing = wanted.filter((page) => !this.pages.has(page));
    await Promise.all(
      missing.map(async (page) => {
        const start = page * this.pageLength;
        const count = Math.min(this.pageLength, this.buffer.length - start);
        this.pages.set(page, viewOf((await this.fetch(start, count)).bytes));
      }),
    );
    for (const page of this.pages.keys())
      if (this.pages.size > MAX_CACHED_PAGES && !wanted.includes(page)) this.pages.delete(page);
  }

  /** A range that runs past the end is moved back, as the table that shows it will be. */
  private pagesOf({ first, count }: RowRange): number[] {
    const end = Math.min(first + count, this.buffer.length);
    const from = Math.floor(Math.max(0, end - count) / this.pageLength);
    return Array.from({ length: Math.ceil(end / this.pageLength) - from }, (_, i) => from + i);
  }
}
