import { createHash } from 'node:crypto';
import { NDRange } from '../../native-bridge';
import type { ClType } from '../../shared/types/model';
import type { ProgramSource } from '../protocol/requests';
import { OutlinedSource } from '../types/outlined';
import { markBranches, type MarkedSource } from '../types/preprocess';
import { Probe, PROBE_KERNEL } from '../types/probe';
import { compile } from './compile';
import type { Runtime } from './runtime';

const KEPT_ANSWERS = 256;

/** What compilers have said, oldest first. It outlives programs, so an edit seldom asks again. */
const remembered = new Map<string, ReadonlySet<number> | Int32Array>();

function remember(key: string, value: ReadonlySet<number> | Int32Array): void {
  remembered.set(key, value);
  if (remembered.size > KEPT_ANSWERS) remembered.delete(remembered.keys().next().value!);
}

const digest = (parts: unknown) => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** Lays out the types of one source by asking the device's compiler. */
export class Prober {
  private readonly marked: MarkedSource;
  /** Stands for the device, the options and the directives, which decide the branches. */
  private readonly key: string;
  outlined: OutlinedSource;

  constructor(
    private readonly runtime: Runtime,
    private readonly source: ProgramSource,
  ) {
    const { text, headers } = (this.marked = markBranches(source));
    const directives = [text, ...Object.values(headers)].map((file) =>
      // A header's name changes with every edit of any header.
      Object.keys(headers).reduce(
        (lines, name, i) => lines.replaceAll(name, `${i}`),
        (file.match(/^[ \t]*#.*/gm) ?? []).join('\n'),
      ),
    );
    this.key = digest([String(runtime.device.id), source.options, directives]);
    this.outlined = new OutlinedSource(this.marked, remembered.get(this.key) as Set<number>);
  }

  /** The layouts of those of the names that the source declares. */
  measure(names: readonly string[]): Map<string, ClType> {
    if (this.outlined.guessed) this.settleBranches(names);
    // If the fields were misread, the types are still of use as so many bytes.
    for (const opaque of [false, true]) {
      const { probe, readers } = this.plan(names, opaque);
      if (!probe.asksOfTypes) break;
      const key = this.keyOf(probe);
      const answers = (remembered.get(key) as Int32Array | undefined) ?? this.run(probe);
      if (!answers) continue;
      remember(key, answers);
      return new Map(readers.map(([name, read]) => [name, read(answers)]));
    }
    return new Map();
  }

  /** One build serves for the branches and the layouts, unless a wrong guess changed the fields. */
  private settleBranches(names: readonly string[]): void {
    const { probe } = this.plan(names, false);
    const answers = this.run(probe);
    const branches = answers ?? this.run(new Probe(this.marked.branches));
    if (!branches) return;
    const taken = probe.taken(branches);
    remember(this.key, taken);
    this.outlined = new OutlinedSource(this.marked, taken);
    if (answers) remember(this.keyOf(probe), answers);
  }

  private keyOf(probe: Probe): string {
    return digest([this.key, this.outlined.fingerprint, probe.text]);
  }

  private plan(names: readonly string[], opaque: boolean) {
    const probe = new Probe(this.marked.branches);
    const readers = names.flatMap((name) => {
      const found = this.outlined.lookUp(name);
      if (!found) return [];
      const bytes = opaque ? ({ kind: 'named', name } as const) : undefined;
      return [[name, probe.add(found.spelling, found.type, this.outlined, bytes)] as const];
    });
    return { probe, readers };
  }

  /** Nothing if it does not compile. */
  private run(probe: Probe): Int32Array | undefined {
    const { context, queue } = this.runtime;
    const compiled = compile(this.runtime, {
      text: this.marked.text + probe.text,
      headers: this.marked.headers,
      link: this.source.link,
      options: this.source.options.filter((option) => !option.startsWith('-Werror')),
    });
    using program = compiled.program;
    if (compiled.failure) return undefined;
    const answers = new Int32Array(probe.length);
    using kernel = program.createKernel(PROBE_KERNEL);
    using buffer = context.createBuffer(answers.byteLength);
    kernel.setArg(0, buffer);
    queue.launch(kernel, new NDRange([1], [1])).release();
    queue.readBuffer(buffer, answers, { blocking: true }).release();
    return answers;
  }
}
