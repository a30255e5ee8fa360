/** Gives a name that a language lets a program use, close to the one that it is given. */
export type Escape = (name: string) => string;

/** `größe` as `gr_uf6__udf_e`. Python takes no `$`, and older C compilers nothing beyond ASCII. */
export const inAscii: Escape = (name) =>
  name.replace(
    /\W/gu,
    (character, at: number) => `${at ? '_' : ''}u${character.codePointAt(0)!.toString(16)}_`,
  );

/** Hands out names, each once. */
export class Names {
  private readonly taken = new Set<string>();

  constructor(private readonly escape: Escape) {}

  claim(given: string): string {
    const wanted = inAscii(given);
    let name = this.escape(wanted);
    for (let n = 2; this.taken.has(name); n++) name = this.escape(`${wanted}_${n}`);
    this.taken.add(name);
    return name;
  }
}

/** Names for the files of one folder that need no quoting anywhere, and differ in any letter case. */
export class FileNames {
  private readonly taken = new Set<string>();

  claim(wanted: string): string {
    const plain = wanted
      .replace(/[^\w.-]+/g, '_')
      .replace(/^[.-]/, '_')
      .slice(-100);
    let name = plain;
    for (let n = 2; this.taken.has(name.toLowerCase()); n++) {
      name = plain.replace(/(\.\w*)?$/, `_${n}$1`);
    }
    this.taken.add(name.toLowerCase());
    return name;
  }
}

export const wordSet = (text: string): Set<string> => new Set(text.trim().split(/\s+/));
