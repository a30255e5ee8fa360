import { endOf, tokenize, type Token as Lexeme } from '../../../shared/c/lexer';
import { search } from '../../../shared/search';
import { MAIN_FILE } from '../../clang/run';
import type { Token } from '../../clang/tree';
import type { ProgramSource } from '../../protocol/requests';

export interface Directive {
  /** Such as `define`. */
  readonly name: string;
  readonly words: Word[];
  /** Only of a function-like `#define`. */
  parameters?: Word[];
}

/** What lies between two directives, and so is compiled or left out as a whole. */
export interface Segment {
  readonly file: ProgramFile;
  readonly start: number;
  end: number;
  /** The directive before it. */
  readonly after?: Directive;
}

/** An identifier or a keyword, as it is written. */
export interface Word extends Token {
  readonly text: string;
  /** Of a directive's word: the segment after that directive. */
  readonly segment: Segment;
  readonly directive?: Directive;
  /** The token before it. */
  readonly previous: string;
}

/** A file of the assembled program. Offsets count bytes, as Clang's do. */
export class ProgramFile {
  readonly bytes: Buffer;
  /** With a letter for each byte that is not ASCII. */
  readonly text: string;
  private readonly lineStarts: number[];

  constructor(
    readonly name: string,
    content: string,
  ) {
    this.bytes = Buffer.from(content);
    this.text = this.bytes.toString('latin1').replace(/[\x80-\xff]/g, 'é');
    const ends = [...this.text.matchAll(/\r\n?|\n/g)];
    this.lineStarts = [0, ...ends.map((end) => end.index + end[0].length)];
  }

  tokenAt(offset: number, length = 1): Token {
    const line = search(0, this.lineStarts.length, (i) => this.lineStarts[i]! > offset);
    const column = offset - this.lineStarts[line - 1]! + 1;
    return { file: this.name, offset, length, line, column };
  }

  slice(start: number, end?: number): string {
    return this.bytes.toString('utf8', start, end);
  }
}

/** A file's tokens by logical line, and where each line ends. */
function* linesOf(text: string): Generator<{ tokens: Lexeme[]; end: number }> {
  let [tokens, end, continued] = [[] as Lexeme[], 0, false];
  for (const token of tokenize(text, { splitDirectives: true })) {
    const breaks = text.slice(end, token.start).match(/\r\n?|\n/g)?.length ?? 0;
    if (breaks > Number(continued)) {
      yield { tokens, end };
      tokens = [];
    }
    [end, continued] = [endOf(token), token.text === '\\'];
    if (token.kind !== 'comment' && !continued) tokens.push(token);
  }
  yield { tokens, end };
}

/** The tokens of a directive that are code, and not a file's name or a message. */
function operandsOf(name: string, rest: readonly Lexeme[]): readonly Lexeme[] {
  if (name === 'pragma') return rest[0]?.text === 'unroll' ? rest.slice(1) : [];
  if (name === 'include') return rest[0]?.kind === 'word' ? rest : [];
  return /^(?:define|undef|(?:el)?if(?:n?def)?)$/.test(name) ? rest : [];
}

/** The words and the directives of a program, before any preprocessing. */
export class ProgramWords {
  readonly files: readonly ProgramFile[];
  readonly words: Word[] = [];
  readonly segments: Segment[] = [];

  constructor(readonly source: ProgramSource) {
    const files = Object.entries({ [MAIN_FILE]: source.text, ...source.headers });
    this.files = files.map(([name, content]) => new ProgramFile(name, content));
    for (const file of this.files) this.read(file);
  }

  /** The program with some text put in, for Clang to tell what it makes of that. */
  withInsertions(insertions: readonly Insertion[]): ProgramSource {
    const texts = this.files.map((file) => {
      const own = insertions.filter((insertion) => insertion.file === file);
      own.sort((a, b) => a.offset - b.offset);
      const pieces = own.map(
        ({ offset, text }, i) => file.slice(own[i - 1]?.offset ?? 0, offset) + text,
      );
      return [file.name, pieces.join('') + file.slice(own.at(-1)?.offset ?? 0)] as const;
    });
    return { ...this.source, text: texts[0]![1], headers: Object.fromEntries(texts.slice(1)) };
  }

  private read(file: ProgramFile): void {
    let segment: Segment = { file, start: 0, end: file.text.length };
    this.segments.push(segment);
    let previous = '';
    for (const { tokens, end } of linesOf(file.text)) {
      const [hash, name, ...rest] = tokens;
      const directive: Directive | undefined =
        hash?.text === '#' ? { name: name?.text ?? '', words: [] } : undefined;
      if (directive) {
        segment.end = hash!.start;
        segment = { file, start: end, end: file.text.length, after: directive };
        this.segments.push(segment);
      }
      const code = directive ? operandsOf(directive.name, rest) : tokens;
      code.forEach((token, i) => {
        const before = directive ? (code[i - 1]?.text ?? '') : previous;
        if (!directive) previous = token.text;
        if (token.kind !== 'word' || token.text === '...') return;
        const text = token.text.includes('é') ? file.slice(token.start, endOf(token)) : token.text;
        const place = file.tokenAt(token.start, token.text.length);
        const word = { ...place, text, segment, directive, previous: before };
        this.words.push(word);
        directive?.words.push(word);
      });
      if (directive?.name === 'define' && rest[0] && file.text[endOf(rest[0])] === '(') {
        const close = rest.find(({ text }) => text === ')')?.start ?? end;
        directive.parameters = directive.words.slice(1).filter(({ offset }) => offset < close);
      }
    }
  }
}

export interface Insertion {
  readonly file: ProgramFile;
  readonly offset: number;
  readonly text: string;
}
