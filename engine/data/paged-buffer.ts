const PAGE_BYTES = 2 ** 20;

/** Room for any number of items of one size, which no one typed array has in Electron. */
export class PagedBuffer {
  readonly perPage: number;
  private readonly pages: DataView[] = [];

  constructor(
    private readonly size: number,
    private readonly length: number,
  ) {
    this.perPage = Math.ceil(PAGE_BYTES / size);
  }

  /** The page that holds an item. It is made on first use. */
  pageOf(index: number): DataView {
    const page = Math.floor(index / this.perPage);
    return (this.pages[page] ??= new DataView(
      new ArrayBuffer(Math.min(this.perPage, this.length - page * this.perPage) * this.size),
    ));
  }

  offsetOf(index: number): number {
    return (index % this.perPage) * this.size;
  }

  /** Fills `target` with the items from `first` on. */
  read(target: DataView, first: number): void {
    const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
    for (let done = 0; done < bytes.length;) {
      const index = first + done / this.size;
      const page = new Uint8Array(this.pageOf(index).buffer, this.offsetOf(index));
      const part = page.subarray(0, bytes.length - done);
      bytes.set(part, done);
      done += part.length;
    }
  }
}
