const [QUOTE, BACKSLASH, COMMA, POINT, CLOSE_LIST, ZERO, NEWLINE] = Buffer.from('"\\,.]0\n');
const TEXTS = {
  open: '{"ph":"X","name":"',
  cat: ',"cat":"',
  pid: ',"pid":',
  tid: ',"tid":',
  ts: ',"ts":',
  dur: ',"dur":',
  command: ',"args":{"command":',
  queued: ',"queued_ns":',
  submitted: ',"submitted_ns":',
  id: ',"id":',
  after: ',"after":[',
  pass: ',"pass":[',
  close: '}},\n',
};
const KEYS = Object.fromEntries(
  Object.entries(TEXTS).map(([name, text]) => [name, Uint8Array.from(Buffer.from(text))]),
) as Record<keyof typeof TEXTS, Uint8Array>;

/** An event of one of our own traces. Times are in nanoseconds, as the file has them. */
export interface OwnEvent {
  pid: unknown;
  start: number;
  duration: number;
  command: number;
  queuedNs: number;
  submittedNs: number;
  id: unknown;
  after: unknown;
  pass: unknown;
}

/**
 * Reads lines exactly as `chromeTraceText` writes them for a long trace, several times quicker than
 * `JSON.parse`. It stops at any other, which is left for that.
 */
export class LineReader {
  private bytes: Uint8Array = new Uint8Array();
  private at = 0;
  private sound = true;

  /** Gives the place of the first line that it has not read. */
  read(bytes: Uint8Array, from: number, take: (event: OwnEvent) => void): number {
    this.bytes = bytes;
    while (bytes[from] === COMMA || bytes[from] === NEWLINE) from++;
    for (this.at = from; ; from = this.at) {
      this.sound = true;
      const event = this.event();
      if (!this.sound) return from;
      take(event);
    }
  }

  private event(): OwnEvent {
    this.after(KEYS.open).skipText();
    this.after(KEYS.cat).skipText();
    const pid = this.after(KEYS.pid).whole();
    this.after(KEYS.tid).whole();
    const event = {
      pid,
      start: this.after(KEYS.ts).thousandths(),
      duration: this.after(KEYS.dur).thousandths(),
      command: this.after(KEYS.command).whole(),
      queuedNs: this.has(KEYS.queued) ? this.whole() : 0,
      submittedNs: this.has(KEYS.submitted) ? this.whole() : 0,
      id: this.has(KEYS.id) ? this.whole() : undefined,
      after: this.has(KEYS.after) ? this.list() : undefined,
      pass: this.has(KEYS.pass) ? this.list() : undefined,
    };
    this.after(KEYS.close);
    return event;
  }

  private has(text: Uint8Array): boolean {
    const { bytes, at } = this;
    if (at + text.length > bytes.length) return false;
    for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text[i]) return false;
    this.at += text.length;
    return true;
  }

  private after(text: Uint8Array): this {
    if (!this.has(text)) this.sound = false;
    return this;
  }

  private skipText(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== QUOTE && bytes[at] !== NEWLINE)
      at += bytes[at] === BACKSLASH ? 2 : 1;
    if (bytes[at] !== QUOTE) this.sound = false;
    this.at = at + 1;
  }

  private whole(): number {
    const { bytes } = this;
    let { at } = this;
    let value = 0;
    for (; at < bytes.length; at++) {
      const digit = bytes[at]! - ZERO!;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    if (at === this.at) this.sound = false;
    this.at = at;
    return value;
  }

  private thousandths(): number {
    const whole = this.whole() * 1000;
    if (this.bytes[this.at] !== POINT) return whole;
    const from = ++this.at;
    const part = this.whole();
    const digits = this.at - from;
    if (digits > 3) this.sound = false;
    return whole + part * (digits === 1 ? 100 : digits === 2 ? 10 : 1);
  }

  private list(): number[] {
    const values = [this.whole()];
    while (this.bytes[this.at] === COMMA) values.push((this.at++, this.whole()));
    if (this.bytes[this.at++] !== CLOSE_LIST) this.sound = false;
    return values;
  }
}
