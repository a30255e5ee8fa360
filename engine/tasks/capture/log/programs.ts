import { decodeText } from '../../../../shared/text/utf8';
import type { SeenBuild, Unit } from './model';
import type { Fields } from './records';

const FORMS = ['source', 'binary', 'il', 'built-in'] as const;
/** A program for each of two devices is no mistake. */
const LEAST_REBUILDS = 3;

interface BuildCall {
  readonly pid: number;
  readonly call: string;
  readonly program: number;
  readonly inputs: readonly { program: number; build: number; name: string }[];
  readonly key: string;
  readonly options: string;
  readonly folder: string;
  ns: number;
  kernel?: string;
}

/** The application's programs and builds. */
export class SeenPrograms {
  readonly specialised = new Set<number>();
  readonly builds = new Map<number, BuildCall>();
  private readonly programs = new Map<number, { form: (typeof FORMS)[number]; key: string }>();
  private readonly contents = new Map<string, Uint8Array>();
  /** By the key of a build, which covers its headers. */
  private readonly headers = new Map<string, Record<string, string>>();
  private readonly headersToCome = new Map<number, Record<string, string>>();
  /** The build that each binary was taken from. */
  private readonly origins = new Map<string, number>();

  readProgram(fields: Fields): void {
    const [id, form, key] = [fields.number(), FORMS[fields.number()]!, fields.text()];
    const bytes = fields.bytes();
    this.programs.set(id, { form, key });
    if (bytes.length) this.contents.set(key, bytes);
  }

  readHeader(fields: Fields): void {
    const build = fields.number();
    if (!this.headersToCome.has(build)) this.headersToCome.set(build, {});
    this.headersToCome.get(build)![fields.text()] = decodeText(fields.bytes());
  }

  readBuild(fields: Fields, pid: number, nameOf: (index: number) => string): void {
    const [id, call, program] = [fields.number(), nameOf(fields.number()), fields.number()];
    const inputs = Array.from({ length: fields.number() }, () => ({
      program: fields.number(),
      build: fields.number(),
      name: fields.text(),
    }));
    const [key, options, folder] = [fields.text(), fields.text(), fields.text()];
    this.builds.set(id, { pid, call, program, inputs, key, options, folder, ns: 0 });
    this.headers.set(`${key} ${folder}`, this.headersToCome.get(id) ?? {});
    this.headersToCome.delete(id);
  }

  readBinary(fields: Fields): void {
    const [build, key] = [fields.number(), fields.text()];
    const { form } = this.programs.get(this.builds.get(build)?.program ?? 0) ?? {};
    if (form !== 'binary' && this.builds.has(build)) this.origins.set(key, build);
  }

  /** A build of a binary stands for the build that the binary came from, where that was seen. */
  private originOf(id: number): BuildCall | undefined {
    const build = this.builds.get(id);
    const { form, key = '' } = this.programs.get(build?.program ?? 0) ?? {};
    return (form === 'binary' && this.builds.get(this.origins.get(key) ?? 0)) || build;
  }

  private contentsOf(program: number) {
    const { form, key = '' } = this.programs.get(program) ?? {};
    return { form, key, bytes: this.contents.get(key) ?? new Uint8Array() };
  }

  /** Nothing if any part is no source. */
  private unitsOf(build: BuildCall | undefined): Unit[] | undefined {
    if (!build) return undefined;
    const { call, inputs, options, folder } = build;
    if (call === 'clLinkProgram') {
      const parts = inputs.map((input) => this.unitsOf(this.originOf(input.build)));
      return parts.every((part) => !!part) ? parts.flat() : undefined;
    }
    const { form, key, bytes: text } = this.contentsOf(build.program);
    if (form !== 'source') return undefined;
    const embedded = Object.fromEntries(
      inputs.map(({ name, program }) => [name, decodeText(this.contentsOf(program).bytes)]),
    );
    const headers = this.headers.get(`${build.key} ${folder}`)!;
    return [{ key, text, options, folder, headers, embedded }];
  }

  /** The same for all the builds of one source with the same options and headers. */
  identityOf = (id: number): string => this.originOf(id)?.key ?? `unknown ${id}`;

  describe(id: number): SeenBuild {
    const build = this.originOf(id);
    if (!build) return { keys: [], units: [] };
    const binaries = [...this.origins].filter(([, from]) => this.identityOf(from) === build.key);
    const keys = [build.key, ...binaries.map(([key]) => key)];
    const units = this.unitsOf(build);
    const { call, options, program } = build;
    if (units) return { keys, units, ...(call === 'clLinkProgram' && { linkOptions: options }) };
    const { form, bytes } = this.contentsOf(program);
    if (!bytes.length) return { keys, units: [] };
    const specialised = this.specialised.has(program);
    return { keys, units: [], binary: { bytes, il: form === 'il', options }, specialised };
  }

  /** What one process compiled from the same source again and again, the costliest first. */
  rebuilt() {
    const tallies = new Map<string, { kernel?: string; count: number; ns: number }>();
    for (const { pid, key, program, ns, kernel } of this.builds.values()) {
      if (this.programs.get(program)?.form !== 'source') continue;
      const before = tallies.get(`${pid} ${key}`) ?? { count: 0, ns: 0 };
      const tally = {
        kernel: before.kernel ?? kernel,
        count: before.count + 1,
        ns: before.ns + ns,
      };
      tallies.set(`${pid} ${key}`, tally);
    }
    return [...tallies.values()]
      .filter(({ count }) => count >= LEAST_REBUILDS)
      .sort((a, b) => b.ns - a.ns);
  }
}
