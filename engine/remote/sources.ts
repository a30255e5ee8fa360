import type { Call } from '../protocol/messages';
import type { ProgramSource } from '../protocol/requests';

const KEPT_CHARACTERS = 32 * 2 ** 20;

/** A call with a name in place of each text of its program. */
export interface PackedCall {
  readonly call: Call;
  /** The texts that the relay does not have yet, by name. */
  readonly added: Readonly<Record<string, string>>;
  /** Those that it may forget after this call. */
  readonly dropped: readonly string[];
}

function withTexts(call: Call, change: (text: string) => string): Call {
  const params = call.params as { source?: ProgramSource } | undefined;
  if (!params?.source?.headers) return call;
  const { text, headers } = params.source;
  const changed = Object.entries(headers).map(([name, header]) => [name, change(header)]);
  const source = { ...params.source, text: change(text), headers: Object.fromEntries(changed) };
  return { ...call, params: { ...params, source } };
}

/** Every request holds its whole program. This sends each source and header once a connection. */
export class SourcePacker {
  /** By text. The least recently used comes first. */
  private readonly names = new Map<string, string>();
  private characters = 0;
  private count = 0;

  constructor(private readonly room = KEPT_CHARACTERS) {}

  pack(whole: Call): PackedCall {
    const added: Record<string, string> = {};
    const call = withTexts(whole, (text) => {
      const name = this.names.get(text) ?? String(this.count++);
      if (!this.names.delete(text)) {
        added[name] = text;
        this.characters += text.length;
      }
      this.names.set(text, name);
      return name;
    });
    const dropped: string[] = [];
    for (const [text, name] of this.names) {
      if (this.characters <= this.room) break;
      this.names.delete(text);
      this.characters -= text.length;
      dropped.push(name);
    }
    return { call, added, dropped };
  }
}

export class SourceUnpacker {
  private readonly texts = new Map<string, string>();

  unpack({ call, added, dropped }: PackedCall): Call {
    for (const [name, text] of Object.entries(added)) this.texts.set(name, text);
    const whole = withTexts(call, (name) => this.texts.get(name)!);
    for (const name of dropped) this.texts.delete(name);
    return whole;
  }
}
