import { search } from '../../../../shared/search';
import type { EnterSite, StepSite } from '../symbols';
import type { Events } from './events';

/** One call of a function. */
export interface Frame extends Pick<EnterSite, 'name' | 'lines'> {
  readonly caller?: Frame;
  /** The caller's statement. */
  readonly call?: StepSite;
}

/** An arrival at a line. Further statements on the line are part of it, until one comes again. */
export interface Arrival {
  readonly event: number;
  readonly site: StepSite;
  readonly frame: Frame;
  /** How many barriers lie before it. */
  readonly phase: number;
  /** The same in every work-item that is on this line, in the same calls and passes of loops. */
  readonly key: number;
  /** It is no arrival, but the moment within the line at which an access went wrong. */
  readonly faults?: boolean;
}

const mix = (key: number, number: number) => (key * 1_000_003 + number + 1) % 8_589_934_583;

/** Follows one call through its statements. */
class Activation {
  step: StepSite | undefined;
  /** The statements since the last arrival. */
  private readonly seen: StepSite[] = [];
  private readonly passes: number[] = [];
  private calls = 0;

  constructor(
    readonly frame: Frame,
    private base: number,
    readonly below?: Activation,
  ) {}

  get key(): number {
    let key = this.base;
    for (const pass of this.passes) key = mix(key, pass);
    return mix(key, this.step?.line ?? 0);
  }

  call({ name, lines }: EnterSite): Activation {
    return new Activation(
      { name, lines, caller: this.frame, call: this.step },
      mix(this.key, this.calls++),
      this,
    );
  }

  /** Says whether it is an arrival. */
  reach(site: StepSite): boolean {
    const { step, seen, passes } = this;
    const { loops, opens } = site;
    for (let i = 0; i < loops.length; i++) {
      if (step?.loops[i] !== loops[i]) passes[i] = 0;
      if (i >= loops.length - opens) passes[i]!++;
    }
    if (passes.length > loops.length) passes.length = loops.length;
    if (step?.repeats) this.base = mix(this.base, 0);
    const arrives = site.line !== step?.line || seen.includes(site);
    if (arrives) seen.length = this.calls = 0;
    seen.push((this.step = site));
    return arrives;
  }
}

/** The stops of one work-item. */
export class Timeline {
  readonly stops: Arrival[] = [];
  /** `halted`: a loop that never ends, or a barrier that not all reach, ended it or its launch. */
  readonly ending: 'finished' | 'cut' | 'fault' | 'halted' = 'halted';
  private readonly arrivals: number[] = [];
  private byKey: Map<number, number> | undefined;

  constructor(events: Events, item: number) {
    let active: Activation | undefined;
    let phase = 0;
    for (const event of events.of(item)) {
      const site = events.site(event);
      if (site.kind === 'step') {
        if (!active!.reach(site)) continue;
        this.stops.push({ event, site, frame: active!.frame, phase, key: active!.key });
        this.arrivals[site.line] = this.arrivalsAt(site.line) + 1;
      } else if (site.kind === 'meeting') phase++;
      else if (site.kind === 'enter') active = active?.call(site) ?? new Activation(site, 0);
      else if (site.kind === 'leave') {
        if (!(active = active!.below)) this.ending = 'finished';
      } else if (site.kind === 'cut' || site.kind === 'fault') {
        this.ending = site.kind;
        if (site.kind === 'fault') {
          const { step, frame, key } = active!;
          this.stops.push({ event, site: step!, frame, phase, key: mix(key, 0), faults: true });
        }
        break;
      }
    }
  }

  arrivalsAt(line: number): number {
    return this.arrivals[line] ?? 0;
  }

  /** The last stop before an event. */
  stopBefore(event: number): number {
    return search(0, this.stops.length, (i) => this.stops[i]!.event > event) - 1;
  }

  /** -1 if the work-item never gets there. `likely` is looked at first. */
  find(key: number, likely: number): number {
    return this.stops[likely]?.key === key
      ? likely
      : this.stops.findIndex((stop) => stop.key === key);
  }

  /** The first of some places that the work-item gets to. */
  findAny(keys: readonly number[]): number | undefined {
    this.byKey ??= new Map(this.stops.map(({ key }, stop) => [key, stop]));
    return this.byKey.get(keys.find((key) => this.byKey!.has(key))!);
  }
}
