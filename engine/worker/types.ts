import { formatCount } from '../../shared/format';
import { fail } from '../../shared/problem';
import { didYouMean } from '../../shared/text/suggest';
import { BUILTIN_TYPES, builtinType } from '../../shared/types/builtin';
import { laneCount, MAX_LANES } from '../../shared/types/lanes';
import type { ClType } from '../../shared/types/model';
import type { ProgramSource } from '../protocol/requests';
import type { OutlinedSource } from '../types/outlined';
import { Prober } from './probing';
import type { Runtime } from './runtime';

/** The layouts of the types that one program can name. Built-in types cost nothing. */
export class ProgramTypes {
  private readonly layouts = new Map<string, ClType | undefined>();
  private started?: Prober;
  /** Those of the units that are linked with the source. */
  private readonly linked: readonly ProgramTypes[];

  constructor(
    private readonly runtime: Runtime,
    private readonly source: ProgramSource,
    alone = false,
  ) {
    const { link, ...main } = source;
    this.linked = Object.entries((!alone && link?.units) || {}).map(([name, unit]) => {
      // A probe is added to the text, so the unit and the source trade places.
      const units = { ...link!.units, [name]: main };
      return new ProgramTypes(runtime, { ...unit, link: { ...link!, units } }, true);
    });
  }

  private get prober(): Prober {
    return (this.started ??= new Prober(this.runtime, this.source));
  }

  get outlined(): OutlinedSource {
    return this.prober.outlined;
  }

  /** Lays out many types with one build. */
  learn(names: readonly string[]): void {
    const fresh = [...new Set(names)].filter((n) => !builtinType(n) && !this.layouts.has(n));
    for (const name of fresh) this.layouts.set(name, this.outlined.builtinBehind(name));
    const unknown = fresh.filter((name) => !this.layouts.get(name)).sort();
    if (!unknown.length) return;
    for (const [name, type] of this.prober.measure(unknown)) this.layouts.set(name, type);
  }

  find(name: string): ClType | undefined {
    this.learn([name]);
    const type = builtinType(name) ?? this.layouts.get(name);
    if (!type) return this.declaring(name)?.find(name);
    return type.size && laneCount(type) <= MAX_LANES ? type : undefined;
  }

  /** The types as a kernel sees them, which may be one of a linked unit. */
  seenBy(kernel: string): ProgramTypes {
    const defines = ({ outlined }: ProgramTypes) => outlined.functions.get(kernel)?.body;
    return this.linked.find(defines) ?? this;
  }

  private declaring(name: string): ProgramTypes | undefined {
    return this.linked.find(({ outlined }) => outlined.lookUp(name));
  }

  get(name: string): ClType {
    return this.find(name) ?? fail('input', this.whyNot(name));
  }

  private whyNot(name: string): string {
    const type = this.layouts.get(name);
    if (type?.size === 0) return `${name} is empty: it has no bytes to fill.`;
    if (type) {
      return `${name} holds ${formatCount(laneCount(type))} numbers, but one element may hold ${formatCount(MAX_LANES)} at most. Give a buffer of uchar in its place.`;
    }
    if (this.outlined.lookUp(name)) return `The device's compiler gave no layout for ${name}.`;
    const own = [...this.outlined.types.keys()];
    const help =
      didYouMean(name, [...own, ...BUILTIN_TYPES.keys()]) ||
      (own.length ? ` The source has: ${own.slice(0, 12).join(', ')}.` : '');
    return `"${name}" is not a scalar or vector type, nor a type that the source declares outside its functions.${help}`;
  }
}
