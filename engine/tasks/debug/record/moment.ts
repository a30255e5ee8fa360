import type { Position, SourceLine } from '../../../../shared/debug/model';
import { Evaluator } from '../expression/evaluate';
import type { Lack, Stored, Surroundings, Value } from '../expression/value';
import type { Location, StepSite, TypeOf } from '../symbols';
import { Memory } from './memory';
import { lastBefore, type RunRecord } from './record';
import type { Arrival, Frame } from './timeline';

/** The calls that lead to a stop, from the innermost, each with the statement that it is at. */
export function stackOf({ frame, site }: Arrival): { frame: Frame; site: StepSite }[] {
  const stack = [{ frame, site }];
  for (let inner = frame; inner.caller; inner = inner.caller)
    stack.push({ frame: inner.caller, site: inner.call! });
  return stack;
}

/** One work-item at one stop, seen from one of its calls. */
export class Moment implements Surroundings {
  readonly stop: Arrival;
  readonly frame: Frame;
  readonly site: StepSite;
  readonly memory: Memory;
  readonly evaluator: Evaluator;
  /** Of the last read that had one. Whoever asks clears it first. */
  doubt: string | undefined;

  constructor(
    readonly record: RunRecord,
    readonly at: Position,
    depth = 0,
  ) {
    this.stop = record.timeline(at.item).stops[at.stop]!;
    const stack = stackOf(this.stop);
    ({ frame: this.frame, site: this.site } = stack[depth] ?? stack.at(-1)!);
    this.memory = new Memory(record, at.item, this.stop);
    this.evaluator = new Evaluator(this, record.symbols.types);
  }

  get line(): SourceLine {
    return this.record.symbols.lines[this.site.line]!;
  }

  /** The names in scope, without those outside all functions. */
  get names(): string[] {
    return this.site.scope.map((id) => this.record.symbols.variables[id]!.name);
  }

  evaluate(expression: string): Value {
    return this.evaluator.evaluate(this.record.parser.parse(expression));
  }

  holds(condition: string): boolean {
    return this.evaluator.truth(this.record.parser.parse(condition)) === true;
  }

  variable(name: string): Stored | undefined {
    const { variables, globals } = this.record.symbols;
    const isNamed = (id: number) => variables[id]!.name === name;
    const memory = this.site.scope.find(isNamed) ?? globals.find(isNamed);
    if (memory === undefined) return undefined;
    const { type } = variables[memory]!;
    const placing =
      type.kind === 'struct' || type.kind === 'array' ? this.placing(memory) : undefined;
    const fits = placing === undefined || this.record.events.size(placing) === type.size;
    return { type, at: fits ? { memory, offset: 0 } : 'laid out in an unknown way' };
  }

  read(at: Location, size: number): DataView | Lack {
    const { bytes, doubt } = this.memory.read(at, size);
    this.doubt = doubt ?? this.doubt;
    return bytes;
  }

  locate(address: bigint, { space }: TypeOf<'pointer'>, from: Location): Location | undefined {
    const { record } = this;
    if (!address && space !== 'local' && space !== 'private') return undefined;
    const spaceOf = (memory: number) => {
      const variable = record.symbols.variables[Math.abs(memory)]!;
      return memory < 0 ? (variable.type as TypeOf<'pointer'>).space : variable.space;
    };
    // Where the source leaves no choice, a pointer that has left its memory still has that name.
    const origin = record.symbols.variables[from.memory]?.origin;
    const placing = origin && spaceOf(origin) === space ? this.placing(origin) : undefined;
    const base = placing === undefined ? undefined : record.events.address(placing);
    if (base !== undefined && (address || !base))
      return { memory: origin!, offset: Number(BigInt.asIntN(64, address - base)) };
    const suits = (memory: number) => space === 'generic' || spaceOf(memory) === space;
    return record.placed(record.own(this.at.item), this.stop.event, address, suits);
  }

  workItem(name: string, axis: number): number {
    const { global, local, offset = [] } = this.record.run.launch;
    const [size, extent, start] = [global[axis] ?? 1, local[axis] ?? 1, offset[axis] ?? 0];
    const id = (this.record.idOf(this.at.item)[axis] ?? 0) - start;
    const answers: Record<string, number> = {
      get_global_id: start + id,
      get_local_id: id % extent,
      get_group_id: Math.floor(id / extent),
      get_global_size: size,
      get_local_size: Math.min(extent, size - id + (id % extent)),
      get_num_groups: Math.ceil(size / extent),
      get_global_offset: start,
    };
    return answers[name]!;
  }

  private placing(memory: number): number | undefined {
    return lastBefore(this.record.own(this.at.item).placings.get(memory), this.stop.event);
  }
}
