import { macroHead } from '../../../../shared/job/format/values';
import { quoteWord } from '../../../../shared/job/options';
import type { ProgramKeys } from '../../../../shared/job/schema';
import { decodeText } from '../../../../shared/text/utf8';
import { parseOptions } from '../../../source/options';
import { hashOf, type CaptureFolder } from '../folder';
import type { SeenBuild, Unit } from '../log/model';
import { HeaderCopies } from './headers';

type UnitKeys = Pick<ProgramKeys, 'sources' | 'options' | 'defines'>;

/** The workbench asks for it anyway. */
const IMPLIED = '-cl-kernel-arg-info';

/** Writes the application's programs into a capture, each file once. */
export class ProgramFiles {
  private readonly headers: HeaderCopies;
  private readonly written = new Map<string, string>();

  constructor(private readonly folder: CaptureFolder) {
    this.headers = new HeaderCopies(folder);
  }

  /** Gives its name. */
  file(contents: string | Uint8Array, stem: string, end = '.cl'): string {
    const hash = hashOf(contents);
    if (!this.written.has(hash)) {
      const name = this.folder.freeName(`sources/${stem}`, end);
      this.folder.write(name, contents);
      this.written.set(hash, name);
    }
    return this.written.get(hash)!;
  }

  /** Its `-D` options become `defines`, where they are easier to read and to change. */
  private unit(unit: Unit, stem: string): UnitKeys {
    const { folders, relocate } = this.headers.copy(unit);
    const { directives, forDriver } = parseOptions(unit.options);
    const macros = new Map(Object.entries(unit.defines ?? {}));
    const words: string[] = [];
    for (const directive of directives) {
      const [, verb, head = '', value = ''] = /^#(\w+) ("[^"]*"|\w*\([^)]*\)|\S*) ?(.*)$/s.exec(
        directive,
      )!;
      if (verb === 'define') macros.set(head, value);
      else if (verb === 'include') words.push('-include', relocate(head).slice(1, -1));
      else if (!macros.delete(head)) words.push(`-U${head}`);
    }
    const defines: UnitKeys['defines'] = {};
    for (const [head, given] of macros) {
      const value = relocate(given);
      if (value.includes('${') || !macroHead.safeParse(head).success)
        words.push(`-D${head}=${value}`);
      else defines[head] = /^(0|-?[1-9]\d{0,8})$/.test(value) ? Number(value) : value;
    }
    words.push(
      ...folders.flatMap((folder) => ['-I', folder]),
      ...forDriver.filter((word) => word !== IMPLIED),
    );
    const text = decodeText(unit.text);
    return {
      sources: [this.file(relocate(text) === text ? unit.text : relocate(text), stem)],
      options: words.map(quoteWord).join(' ') || undefined,
      defines: Object.keys(defines).length ? defines : undefined,
    };
  }

  /** The keys that give a job this program. New files are named after `kernel`. */
  keysOf({ units, linkOptions, binary }: SeenBuild, kernel: string): Partial<ProgramKeys> {
    if (binary) {
      const options = parseOptions(binary.options).forDriver.join(' ') || undefined;
      return { binary: this.file(binary.bytes, kernel, binary.il ? '.spv' : '.binary'), options };
    }
    const has = (unit: Unit) => Number(decodeText(unit.text).includes(kernel));
    const [main, ...others] = [...units].sort((a, b) => has(b) - has(a));
    const keys = this.unit(main!, kernel);
    if (!others.length) return keys;
    const link = others.map((unit) => this.unit(unit, `${kernel}-linked`));
    return { ...keys, link, linkOptions: linkOptions || undefined };
  }
}
