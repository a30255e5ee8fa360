import type { MemorySpace } from '../../shared/check/model';
import type { LaunchNote } from '../findings/model';

/** Starts a line that the worker writes among Oclgrind's reports, so that the order is kept. */
export const NOTE_PREFIX = 'clwb launch ';

/** One instruction that a report points at. */
export interface Site {
  /** As Oclgrind numbers it: in the joined program or a header's copy, with columns in bytes. */
  readonly at?: { readonly file: string; readonly line: number; readonly column: number };
  /** In LLVM's notation. */
  readonly instruction: string;
  readonly workItem?: readonly number[];
  readonly group?: readonly number[];
}

export interface OclgrindReport {
  readonly headline: string;
  readonly body: string;
  readonly kernel?: string;
  readonly space?: MemorySpace;
  readonly address?: bigint;
  readonly sites: readonly Site[];
}

const SITE_START = /^\t(?=(?:First |Second )?[Ee]ntity:|Work-item: |Only \d|Previous work-items)/m;

const triple = (text: string, label: RegExp) =>
  new RegExp(`${label.source}\\((\\d+),(\\d+),(\\d+)\\)`).exec(text)?.slice(1).map(Number);

function readSite(text: string, head: string): Site {
  const [who = '', instruction = ''] = text.split('\n');
  const [, line, column, file] = /^\tAt line (\d+) \(column (\d+)\) of (.*):$/m.exec(text) ?? [];
  return {
    at: file && line !== '0' ? { file, line: Number(line), column: Number(column) } : undefined,
    instruction: instruction.trim(),
    workItem: triple(who, /Global/),
    group: triple(who, /Group/) ?? triple(head, /Work-group: /),
  };
}

function readReport(text: string): OclgrindReport {
  const [head = '', ...sites] = text.split(SITE_START);
  const headline = head.split(/\n\tKernel:|\n$/)[0]!.replace(/\s+/g, ' ');
  const [, space, address] = /(\w+) memory address (0x[\da-f]+)/.exec(headline) ?? [];
  return {
    headline,
    body: text,
    kernel: /^\tKernel: +(\S+)/m.exec(head)?.[1],
    space: space as MemorySpace | undefined,
    address: address ? BigInt(address) : undefined,
    sites: sites.map((site) => readSite(site, head)),
  };
}

/** Splits Oclgrind's standard error as it arrives. Empty lines divide it; a report has none inside. */
export class ReportReader {
  private rest = '';

  constructor(
    private readonly onLaunch: (note: LaunchNote) => void,
    private readonly onReport: (report: OclgrindReport) => void,
  ) {}

  push(text: string): void {
    const blocks = (this.rest + text.replaceAll('\r', '')).split('\n\n');
    this.rest = blocks.pop()!;
    for (const block of blocks) this.read(block.replace(/^\n+/, ''));
  }

  /** The last report has no empty line after it. */
  end(): void {
    if (this.rest.endsWith('\n')) this.push('\n');
  }

  private read(block: string): void {
    if (block.startsWith(NOTE_PREFIX)) this.onLaunch(JSON.parse(block.slice(NOTE_PREFIX.length)));
    else if (block.includes('\n\tKernel:')) this.onReport(readReport(block));
  }
}
