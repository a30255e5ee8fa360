import { formatCount, plural } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail } from '../../shared/problem';
import { listOf, quote } from '../../shared/text/quote';
import type { InputFile } from './files';
import type { Line } from './table-cells';
import { linesOf } from './table-lines';

const WORDS = {
  object: ['matrix'],
  layout: ['coordinate', 'array'],
  field: ['real', 'integer', 'complex', 'pattern', 'double'],
  symmetry: ['general', 'symmetric', 'skew-symmetric', 'hermitian'],
} as const;
type Banner = { readonly [Key in keyof typeof WORDS]: (typeof WORDS)[Key][number] };

/** What an entry's mirror image is multiplied by: its real part, and its imaginary part. */
const MIRRORS = { symmetric: [1, 1], 'skew-symmetric': [-1, -1], hermitian: [1, -1] } as const;

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)([ed][-+]?\d+)?$/i;

/** A matrix as its entries, in the file's order, with those that its symmetry implies. */
export interface Entries extends Banner {
  readonly rows: number;
  readonly columns: number;
  readonly count: number;
  /** From 0. */
  readonly row: Int32Array;
  readonly column: Int32Array;
  /** Two numbers an entry if it is complex. */
  readonly values: Float64Array;
}

const wordsOf = ({ text }: Line) => text.trim().split(/\s+/);

function* contentOf(lines: Iterable<Line>): Generator<Line, void> {
  for (const line of lines) if (/^\s*[^%\s]/.test(line.text)) yield line;
}

/** The exchange format of math.nist.gov/MatrixMarket. */
class Reader {
  constructor(private readonly file: InputFile) {}

  private refuse({ number, text }: Line, fault: string): never {
    const message = `Line ${number} of ${this.file.name} ${fault}: ${quote(text.trim())}.`;
    return fail('input', message);
  }

  private banner(): Banner {
    for (const line of linesOf(this.file, 0)) {
      if (!line.text.trim()) continue;
      const [mark, ...words] = wordsOf(line).map((word) => word.toLowerCase());
      if (!/^%%?matrixmarket$/.test(mark!))
        this.refuse(line, 'must begin with %%MatrixMarket, as a Matrix Market file does');
      const said = Object.entries(WORDS).map(([key, known]: [string, readonly string[]], i) => {
        if (known.includes(words[i]!)) return [key, words[i]];
        return this.refuse(line, `must have ${listOf(known, 'or')} as its word ${i + 2}`);
      });
      const banner = Object.fromEntries(said) as Banner;
      if (banner.layout === 'array' && banner.field === 'pattern')
        this.refuse(line, "can't have both array and pattern");
      return banner;
    }
    return fail('input', `${this.file.name} has only blank lines.`);
  }

  private sizes(line: Line, { layout, symmetry }: Banner) {
    const words = wordsOf(line);
    const sparse = layout === 'coordinate';
    if (words.length !== (sparse ? 3 : 2) || !words.every((word) => /^\d+$/.test(word)))
      this.refuse(
        line,
        `must give the numbers of ${sparse ? 'rows, columns and entries' : 'rows and columns'}`,
      );
    const [rows, columns, given] = words.map(Number) as [number, number, number?];
    if (symmetry !== 'general' && rows !== columns)
      this.refuse(line, `gives a ${symmetry} matrix that is not square`);
    const triangle = (rows * (rows + (symmetry === 'skew-symmetric' ? -1 : 1))) / 2;
    const stored = given ?? (symmetry === 'general' ? rows * columns : triangle);
    const room = symmetry === 'general' ? stored : 2 * stored;
    if (Math.max(rows, columns, room) > LIMITS.matrixEntries)
      this.refuse(
        line,
        `passes the limit of ${formatCount(LIMITS.matrixEntries)} rows, columns or entries`,
      );
    return { rows, columns, stored, room };
  }

  private value(word: string, line: Line, field: Banner['field']): number {
    const special = /^([-+]?)(?:(inf)(?:inity)?|nan)$/i.exec(word);
    if (special && field !== 'integer') return special[2] ? Number(`${special[1]}Infinity`) : NaN;
    if (!DECIMAL.test(word)) {
      const cause = /^[-+]?\d*,\d+/.test(word)
        ? 'a comma, where the format has a point'
        : 'no number';
      this.refuse(line, `has ${cause} in ${quote(word)}`);
    }
    const value = Number(word.replace(/d/i, 'e'));
    if (!Number.isFinite(value)) this.refuse(line, 'has a number that is too large for any type');
    if (field === 'integer' && !Number.isSafeInteger(value))
      this.refuse(line, 'must have a whole number below 2⁵³, as the file is of integers');
    return value;
  }

  private index(word: string, line: Line, axis: 'row' | 'column', size: number): number {
    const index = /^\+?\d+$/.test(word) ? Number(word) : NaN;
    if (index >= 1 && index <= size) return index - 1;
    return this.refuse(
      line,
      `has the ${axis} ${quote(word)}, but ${axis}s count from 1 to ${formatCount(size)}`,
    );
  }

  entries(): Entries {
    const { name, size } = this.file;
    const banner = this.banner();
    const { field, symmetry } = banner;
    const lines = contentOf(linesOf(this.file, 0));
    const first = lines.next().value ?? fail('input', `${name} ends before the line of its sizes.`);
    const { rows, columns, stored, room: declared } = this.sizes(first, banner);
    const lanes = field === 'complex' ? 2 : 1;
    const places = banner.layout === 'coordinate' ? 2 : 0;
    const width = places + (field === 'pattern' ? 0 : lanes);
    // A line takes two bytes at least, so a count that the file can't hold gets no memory.
    const room = Math.min(declared, size + 1);
    const [row, column, values] = [
      new Int32Array(room),
      new Int32Array(room),
      new Float64Array(room * lanes),
    ];
    const mirror = symmetry === 'general' ? undefined : MIRRORS[symmetry];
    /** An array is listed down its columns, and a symmetric one from the diagonal on. */
    const topOf = (j: number) => (mirror ? j + Number(symmetry === 'skew-symmetric') : 0);
    let [count, read, side, i, j] = [0, 0, 0, topOf(0), 0];

    for (const line of lines) {
      if (read++ === stored)
        this.refuse(line, `is more than the ${plural(stored, 'entry', 'entries')} declared`);
      const words = wordsOf(line);
      if (words.length !== width)
        this.refuse(
          line,
          `has ${plural(words.length, 'number')}, but an entry of this file has ${width}`,
        );
      if (places)
        [i, j] = [
          this.index(words[0]!, line, 'row', rows),
          this.index(words[1]!, line, 'column', columns),
        ];
      const mirrored = mirror && i !== j;
      if (mirrored && Math.sign(i - j) !== (side ||= Math.sign(i - j)))
        this.refuse(
          line,
          `is across the diagonal from earlier entries, but a ${symmetry} file lists one half`,
        );
      for (let lane = 0; lane < lanes; lane++) {
        const value = field === 'pattern' ? 1 : this.value(words[places + lane]!, line, field);
        values[count * lanes + lane] = value;
        if (mirrored) values[(count + 1) * lanes + lane] = value * mirror[lane]! + 0;
        else if (value && symmetry === 'skew-symmetric')
          this.refuse(line, 'is on the diagonal, which is zero in a skew-symmetric matrix');
      }
      [row[count], column[count++]] = [i, j];
      if (mirrored) [row[count], column[count++]] = [j, i];
      if (!places && ++i === rows) i = topOf(++j);
    }
    if (read < stored)
      fail(
        'input',
        `${name} declares ${plural(stored, 'entry', 'entries')}, but has ${formatCount(read)}. Was it cut short?`,
      );
    return { ...banner, rows, columns, count, row, column, values };
  }
}

export const readEntries = (file: InputFile): Entries => new Reader(file).entries();
