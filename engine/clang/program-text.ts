import { search } from '../../shared/search';
import type { DriverPlace } from '../logs/diagnostic';
import type { ProgramSource } from '../protocol/requests';
import { MAIN_FILE } from './run';
import type { Token } from './tree';

type Files = Pick<ProgramSource, 'text' | 'headers'>;

const ownName = (file: string) => file.replace(/^(?:\.[\\/])+/, '');

/** The assembled program's files, in the bytes that Clang counts. */
export class ProgramText {
  private readonly files: ReadonlyMap<string, Buffer>;
  private readonly starts = new Map<string, number[]>();

  constructor({ text, headers }: Files) {
    const files = Object.entries({ ...headers, [MAIN_FILE]: text });
    this.files = new Map(files.map(([name, content]) => [name, Buffer.from(content)]));
  }

  get names(): string[] {
    return [...this.files.keys()];
  }

  /** Nothing for Clang's own headers. */
  bytesOf(file: string): Buffer | undefined {
    return this.files.get(ownName(file));
  }

  /** With a character for each byte, so that a search in it gives Clang's offsets. */
  latin1(file: string, start?: number, end?: number): string {
    return this.bytesOf(file)?.toString('latin1', start, end) ?? '';
  }

  of({ file, offset, length }: Pick<Token, 'file' | 'offset' | 'length'>): string | undefined {
    return this.bytesOf(file)?.toString('utf8', offset, offset + length);
  }

  tokenAt(file: string, offset: number, length: number): Token {
    const starts = this.lineStarts(file);
    const line = search(0, starts.length, (i) => starts[i]! > offset);
    return { file, offset, length, line, column: offset - starts[line - 1]! + 1 };
  }

  /** The character at a diagnostic's place. */
  tokenOnLine({ file, line, column = 1 }: DriverPlace): Token {
    const offset = (this.lineStarts(file)[line - 1] ?? 0) + column - 1;
    return { file, offset, length: 1, line, column };
  }

  /** The files with other texts in place of some tokens, which must not overlap. */
  edited(edits: readonly { token: Token; text: string }[]): Files {
    const edit = (name: string) => {
      const bytes = this.files.get(name)!;
      const own = edits.filter(({ token }) => ownName(token.file) === name);
      let [made, at] = ['', 0];
      for (const { token, text } of own.sort((a, b) => a.token.offset - b.token.offset)) {
        made += bytes.toString('utf8', at, token.offset) + text;
        at = token.offset + token.length;
      }
      return made + bytes.toString('utf8', at);
    };
    const headers = this.names.filter((name) => name !== MAIN_FILE);
    return {
      text: edit(MAIN_FILE),
      headers: Object.fromEntries(headers.map((name) => [name, edit(name)])),
    };
  }

  private lineStarts(file: string): number[] {
    if (!this.starts.has(file)) {
      const ends = [...this.latin1(file).matchAll(/\r\n?|\n/g)];
      this.starts.set(file, [0, ...ends.map((end) => end.index + end[0].length)]);
    }
    return this.starts.get(file)!;
  }
}
