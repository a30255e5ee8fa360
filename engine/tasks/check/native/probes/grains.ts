import type { Node } from '../../../../clang/tree';
import type { Access } from '../../../../probes/probe';
import { spaceOf } from '../../../../probes/safety/names';
import type { Subject } from '../../../../probes/subject';
import type { Use } from '../../shadow';

const LARGEST_GRAIN = 4;

interface Family {
  readonly members: Set<Node>;
  /** The smallest unit that is written, and that is read. */
  readonly units: { write: number; read: number };
}

/**
 * Chooses the grain of each region's shadow. Regions that one access may reach have the same, so
 * that the access knows it when it is compiled.
 */
export class Grains {
  private readonly families = new Map<Node, Family>();
  private readonly read = new Set<Node>();
  private readonly written = new Set<Node>();
  private readonly given: readonly Node[];

  constructor(subject: Subject) {
    this.given = subject.graph.kernels.flatMap((kernel) => subject.givenTo(kernel));
  }

  /** Gives one of the regions that the access may reach, or nothing if none has a shadow. */
  add({ origins, space, mode, parts }: Access): Node | undefined {
    const mayBe = (memory: Node) =>
      origins.has(memory) ||
      (origins.has('unknown') && spaceOf(memory) === (space === 'generic' ? 'global' : space));
    const reached = this.given.filter((one) => /global|local/.test(spaceOf(one)) && mayBe(one));
    const joined = reached.flatMap((memory) => this.families.get(memory) ?? []);
    const least = (key: 'read' | 'write') => {
      const own = (mode === 'read') === (key === 'read') ? parts.map(({ unit }) => unit) : [];
      return Math.min(...own, ...joined.map(({ units }) => units[key]));
    };
    const members = new Set([...reached, ...joined.flatMap((family) => [...family.members])]);
    const family = { members, units: { read: least('read'), write: least('write') } };
    for (const memory of members) this.families.set(memory, family);
    for (const memory of reached) (mode === 'read' ? this.read : this.written).add(memory);
    return reached[0];
  }

  useOf(memory: Node): Use | undefined {
    const { read, write } = this.families.get(memory)?.units ?? {};
    if (read === undefined) return undefined;
    const grain = Math.min(LARGEST_GRAIN, Number.isFinite(write) ? write! : read);
    return { grain, reads: this.read.has(memory), writes: this.written.has(memory) };
  }
}
