import { isDeepStrictEqual } from 'node:util';
import { programOf, qualified, unqualified, type KernelInfo } from '../../../shared/kernel';
import { fail } from '../../../shared/problem';
import { listOf, quote } from '../../../shared/text/quote';
import { didYouMean } from '../../../shared/text/suggest';
import type { ClType } from '../../../shared/types/model';
import type { ExecuteRequest, ProgramSource } from '../../protocol/requests';
import { programFor, type BuiltProgram } from '../programs';

export interface JobProgram {
  readonly built: BuiltProgram;
  readonly source: ProgramSource;
}

/** The built programs of a job. Their kernels and types go by the names that the job has for them. */
export class JobPrograms {
  readonly main: BuiltProgram;
  readonly kernels: readonly KernelInfo[];
  readonly refused: readonly string[];
  /** The main program has no name. */
  private readonly all: ReadonlyMap<string | undefined, JobProgram>;

  constructor({ device, source, programs = {} }: ExecuteRequest) {
    const named = [[undefined, source] as const, ...Object.entries(programs)];
    const among = named.length;
    this.all = new Map(
      named.map(([name, source]) => [
        name,
        { source, built: programFor({ device, source, among }) },
      ]),
    );
    this.main = this.all.get(undefined)!.built;
    this.kernels = [...this.all].flatMap(([program, { built }]) =>
      program
        ? built.kernels.map((kernel) => ({ ...kernel, name: qualified(program, kernel.name) }))
        : built.kernels,
    );
    this.refused = [...this.all].flatMap(([program, { built }]) =>
      built.refused.map((name) => qualified(program, name)),
    );
  }

  get built(): BuiltProgram[] {
    return Array.from(this.all.values(), ({ built }) => built);
  }

  /** The program that the name of a kernel or a type leads to. */
  of(name: string): JobProgram {
    const program = programOf(name);
    const help = () =>
      didYouMean(
        program!,
        [...this.all.keys()].flatMap((key) => key ?? []),
      );
    return this.all.get(program) ?? fail('input', `The job has no program "${program}".${help()}`);
  }

  /** Lays out many types, with one build for each program that has some. */
  learn(names: readonly string[]): void {
    for (const [program, { built }] of this.all) {
      const own = names.filter((name) => [undefined, program].includes(programOf(name)));
      built.types.learn(own.map(unqualified));
    }
  }

  /** A plain name is the main program's type, or else that of the others that declare it. */
  type(name: string): ClType {
    const { types } = this.of(name).built;
    if (programOf(name) || types.find(name)) return types.get(unqualified(name));
    const found = [...this.all].flatMap(([program, { built }]) => {
      const type = built.types.find(name);
      return type ? { type, spelling: quote(qualified(program, name)) } : [];
    });
    if (found.some(({ type }) => !isDeepStrictEqual(type, found[0]!.type))) {
      const choices = listOf(
        found.map(({ spelling }) => spelling),
        'or',
      );
      fail('input', `The programs differ in what ${name} is. Write ${choices}.`);
    }
    return found[0]?.type ?? types.get(name);
  }
}
