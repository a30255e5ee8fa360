const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export function paint(
  style: keyof typeof STYLES,
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return stream.isTTY && stream.hasColors() ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

/** Users' text with nothing left in it that a terminal would obey. */
export const plain = (text: string): string =>
  text.replace(/\r\n/g, '\n').replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');

/** Aligned columns under a header. `align` has an `l` or an `r` for each. */
export function table(header: readonly string[], align: string, rows: readonly string[][]): string {
  const cells = [header, ...rows].map((row) => row.map(plain));
  const widths = header.map((_, i) =>
    cells.reduce((most, row) => Math.max(most, row[i]!.length), 0),
  );
  const [head, ...body] = cells.map((row) =>
    row
      .map((cell, i) => (align[i] === 'r' ? cell.padStart(widths[i]!) : cell.padEnd(widths[i]!)))
      .join('  ')
      .trimEnd(),
  );
  return [paint('dim', head!), ...body].join('\n');
}

/** Sections with an empty line between them. Empty ones are left out. */
export const sections = (...texts: (string | false | undefined)[]): string =>
  texts.filter(Boolean).join('\n\n');

/** One line that rewrites itself, on a terminal only. Empty text clears it. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\x1b[K${text.slice(0, (stderr.columns || 80) - 1)}`);
}
