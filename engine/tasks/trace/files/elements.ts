import { formatBytes } from '../../../../shared/format';
import { LIMITS } from '../../../../shared/limits';
import { fail } from '../../../../shared/problem';
import { decodeText } from '../../../../shared/text/utf8';

const [QUOTE, BACKSLASH, NEWLINE, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\\n[]{}');
const LIST_KEY = Buffer.from('"traceEvents"');

/**
 * Takes the events out of a trace's JSON, a chunk at a time. The file is a list of events, or an
 * object with one. It may be longer than a string can be, or end anywhere.
 */
export class ElementReader {
  /** How many events were not valid JSON. */
  damaged = 0;
  /** Where the reader is with regard to the list of events. */
  place: 'before' | 'inside' | 'after' = 'before';
  /** The start of an event, or of a text, that the last chunk ended in. */
  private rest: Buffer = Buffer.alloc(0);
  private byLines = true;
  private depth = 0;
  private afterListKey = false;

  /** An event was begun and not ended. */
  get unfinished(): boolean {
    return this.place === 'inside' && this.rest.length > 0;
  }

  /** `first` may take leading events itself, and gives the place after them. */
  push(chunk: Buffer, first = (_: Buffer, from: number) => from): unknown[] {
    if (this.rest.length > LIMITS.traceEventBytes) {
      fail('input', `one event is longer than ${formatBytes(LIMITS.traceEventBytes)}, the limit`);
    }
    const bytes = Buffer.concat([this.rest, chunk]);
    const from = this.place === 'before' ? this.findList(bytes) : first(bytes, 0);
    if (this.place !== 'inside') return [];
    const [lines, end] = this.parseLines(bytes, from) ?? [[], from];
    return lines.concat(this.parse(bytes, this.findEvents(bytes, end)));
  }

  /** Most programs write an event a line, and then the events need not be looked for one by one. */
  private parseLines(bytes: Buffer, from: number): [events: unknown[], end: number] | undefined {
    const start = bytes.indexOf('{', from);
    const end = this.byLines ? bytes.lastIndexOf('},\n{') + 1 : 0;
    if (start < 0 || end <= start || bytes.subarray(from, start).includes(']')) return;
    try {
      return [JSON.parse(`[${decodeText(bytes.subarray(start, end))}]`), end];
    } catch {
      this.byLines = false;
    }
  }

  private findList(bytes: Buffer): number {
    this.rest = Buffer.alloc(0);
    for (let i = 0; i < bytes.length; i++) {
      const byte = bytes[i];
      if (byte === QUOTE) {
        const end = endOfText(bytes, i);
        if (end >= bytes.length) this.rest = bytes.subarray(i);
        else this.afterListKey = this.depth === 1 && LIST_KEY.equals(bytes.subarray(i, end + 1));
        i = end;
      } else if (byte === OPEN_LIST && (this.depth === 0 || this.afterListKey)) {
        this.place = 'inside';
        return i + 1;
      } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.depth++;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.depth--;
    }
    return bytes.length;
  }

  /** Gives the start and the end of each whole event. */
  private findEvents(bytes: Buffer, from: number): number[] {
    const bounds: number[] = [];
    let [depth, start] = [0, 0];
    for (let i = from; i < bytes.length; i++) {
      const byte = bytes[i];
      if (byte === QUOTE && depth) {
        i = endOfText(bytes, i);
        // No text spans lines, so this event has lost a quote. The next line may be sound.
        if (bytes[i] === NEWLINE) [depth, this.damaged] = [0, this.damaged + 1];
      } else if (byte === OPEN_OBJECT) {
        if (depth++ === 0) start = i;
      } else if (byte === CLOSE_OBJECT && depth) {
        if (--depth === 0) bounds.push(start, i + 1);
      } else if (byte === CLOSE_LIST && !depth) {
        this.place = 'after';
        break;
      }
    }
    this.rest = bytes.subarray(depth ? start : bytes.length);
    return bounds;
  }

  private parse(bytes: Buffer, bounds: readonly number[]): unknown[] {
    if (!bounds.length) return [];
    try {
      return JSON.parse(`[${decodeText(bytes.subarray(bounds[0], bounds.at(-1)))}]`);
    } catch {
      const events = [];
      for (let i = 0; i < bounds.length; i += 2) {
        try {
          events.push(JSON.parse(decodeText(bytes.subarray(bounds[i], bounds[i + 1]))));
        } catch {
          this.damaged++;
        }
      }
      return events;
    }
  }
}

/** The place of the closing quote, or of the end of the line or the chunk if that comes first. */
function endOfText(bytes: Buffer, opening: number): number {
  let i = opening + 1;
  for (; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte === QUOTE || byte === NEWLINE) break;
    if (byte === BACKSLASH) i++;
  }
  return i;
}
