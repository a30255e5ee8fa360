import type { CheckProgress, KernelCounts } from '../../../shared/check/model';
import { unqualified } from '../../../shared/kernel';
import { volumeOf } from '../../../shared/sizes';
import { createDecoder } from '../../../shared/text/utf8';
import type { LaunchNote } from '../../findings/model';
import { Findings } from '../../oclgrind/findings';
import { ReportReader, type OclgrindReport } from '../../oclgrind/reports';
import type { OutputStream } from '../../protocol/messages';
import type { AssembledJob } from '../../source/assemble';
import { programWith } from '../../source/programs';
import { Output } from '../../supervisor/output';
import { CountReader } from './counts';

/** Oclgrind spends far longer on a report than on an instruction, and more would say nothing new. */
export const MOST_REPORTS = 20_000;
const PROGRESS_INTERVAL_MS = 50;

interface Listener {
  readonly quick: boolean;
  readonly onProgress: (progress: CheckProgress) => void;
  /** Called when nothing is gained by going on. */
  readonly end: () => void;
}

/** One pass of a job through Oclgrind, as its two streams tell it. Only `printf` is kept as text. */
export class Simulation extends Output {
  readonly findings: Findings;
  readonly groups = { all: 0, run: 0 };
  launches = 0;
  launch: LaunchNote | undefined;
  /** Why Oclgrind gave up on a kernel, if it did. */
  fatal: string | undefined;
  private reports = 0;
  private toldAt = -Infinity;
  private readonly notes = new Map<string, LaunchNote>();
  private readonly sizes = new Map<string, number[]>();
  private readonly decoders = { stdout: createDecoder(), stderr: createDecoder() };
  private readonly counts = new CountReader();
  private readonly reader = new ReportReader(
    (note) => this.begin(note),
    (report) => this.hear(report),
  );

  constructor(
    job: AssembledJob,
    private readonly listener: Listener,
  ) {
    super();
    this.findings = new Findings((kernel) => programWith(job, kernel).map);
  }

  get flooded(): boolean {
    return this.reports >= MOST_REPORTS;
  }

  get kernels(): KernelCounts[] {
    return this.counts.kernels(this.sizes);
  }

  /** Call when the worker has answered or gone. */
  finish(): void {
    this.reader.end();
    super.add('stdout', Buffer.from(this.counts.end()));
  }

  override add(stream: OutputStream, bytes: Uint8Array): void {
    const text = this.decoders[stream](bytes, true);
    if (stream === 'stderr') this.reader.push(text);
    else super.add(stream, Buffer.from(this.counts.push(text)));
  }

  private begin(note: LaunchNote): void {
    // The worker runs on until it has been ended.
    if (this.fatal || this.flooded) return;
    const { global, local } = note;
    // Oclgrind knows nothing of the job's names for its programs.
    const kernel = unqualified(note.kernel);
    const groups = volumeOf(global.map((size, axis) => Math.ceil(size / local[axis]!)));
    const run = this.listener.quick ? Math.min(groups, 2) : groups;
    this.groups.all += groups;
    this.groups.run += run;
    if (!this.sizes.has(kernel)) this.sizes.set(kernel, []);
    this.sizes.get(kernel)!.push(Math.min(run * volumeOf(local), volumeOf(global)));
    this.notes.set(kernel, (this.launch = note));
    this.launches++;
    if (performance.now() - this.toldAt > PROGRESS_INTERVAL_MS) this.tell();
  }

  private hear(report: OclgrindReport): void {
    // Launches that wait for a user event run after later ones have been announced.
    const launch = this.notes.get(report.kernel ?? '');
    if (!launch || this.flooded || this.fatal) return;
    this.fatal = /^OCLGRIND FATAL ERROR \(.*?\) (.*)/.exec(report.headline)?.[1];
    if (this.fatal) {
      this.launch = launch;
      return this.listener.end();
    }
    const outcome = this.findings.add(report, launch);
    if (outcome === 'new') this.tell({ findings: this.findings.problems });
    if (outcome !== 'dismissed' && ++this.reports >= MOST_REPORTS) this.listener.end();
  }

  private tell(more?: Partial<CheckProgress>): void {
    this.toldAt = performance.now();
    const { launches: launch } = this;
    this.listener.onProgress({ phase: 'running', kernel: this.launch?.kernel, launch, ...more });
  }
}
