/** A `ref` for the chosen row of a list. */
export function keepInView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}
