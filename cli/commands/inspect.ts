import { basename } from 'node:path';
import { Option } from 'commander';
import { assemblyOf, inspectWhole } from '../../engine';
import { writeWhole } from '../../engine/data/files';
import { BUILD_TIMEOUT_SECONDS } from '../../engine/pipeline/build';
import { splitLines } from '../../engine/source/source-map';
import { INSTRUCTION } from '../../engine/tasks/assembly/lines';
import {
  kernelFacts,
  listingsOf,
  type Assembly,
  type AssemblyReport,
  type Listing,
} from '../../shared/assembly/model';
import { formatBytes, formatDuration, plural } from '../../shared/format';
import { findBuiltKernel, type KernelInfo } from '../../shared/kernel';
import { findGpu } from '../../shared/resources/gpus';
import type { Resources } from '../../shared/resources/model';
import { occupancyPercent } from '../../shared/resources/occupancy';
import type { CliCommand } from '../command';
import {
  BUILD_OPTION,
  DEVICE_OPTION,
  jobRequest,
  SET_OPTION,
  timeoutOption,
  type JobOptions,
} from '../job-options';
import { checkTarget } from '../target';
import { paint, plain, sections, table } from '../terminal';

interface InspectOptions extends JobOptions {
  readonly assembly?: boolean;
  readonly binary?: string;
  readonly target?: string;
}

function bySizeText({ bySize = [] }: Resources): string[] {
  if (!bySize.length) return [];
  const sizes = bySize.map(({ groupSize }) => String(groupSize));
  const shares = bySize.map(({ occupancy }) => (occupancy ? occupancyPercent(occupancy) : '-'));
  const align = 'l'.padEnd(sizes.length + 1, 'r');
  return [table(['Work-group size', ...sizes], align, [['Occupancy', ...shares]])].flat();
}

const NO_LINE = '// no line';

/** With each line of the source above the instructions that came from it. */
function listingText(
  { title, kernel, text, missing, stretches = [] }: Listing,
  { sources }: Assembly,
) {
  const lines = (text ?? missing!).split('\n').map(plain);
  const files = new Map(Object.entries(sources).map(([path, text]) => [path, splitLines(text)]));
  const headings = new Map<number, string>();
  for (const { from, to, file, line } of stretches) {
    const source = files.get(file)?.[line - 1]?.trim().slice(0, 120) ?? '';
    for (let at = from; at <= to; at++) headings.set(at, `// ${basename(file)}:${line}  ${source}`);
  }
  let above = NO_LINE;
  lines.forEach((code, i) => {
    const heading = headings.get(i + 1) ?? NO_LINE;
    if (heading === above || !INSTRUCTION.test(code)) return;
    lines[i] = `${paint('bold', plain((above = heading)))}\n${code}`;
  });
  return [paint('bold', kernel ? `${title} of ${kernel}` : title), ...lines].join('\n');
}

function kernelText(kernel: KernelInfo, report: AssemblyReport): string {
  const rows = kernel.args.map(({ name, type, kind, addressSpace, access, layout }) => [
    name,
    type,
    kind === 'value' ? 'by value' : `${addressSpace}, ${access}`,
    layout ? formatBytes(layout.size) : '',
  ]);
  const args = rows.length ? table(['Argument', 'Type', 'Memory', 'Element'], 'lllr', rows) : [];
  const resources = report.resources?.[kernel.name];
  // Where all is the driver's own, there is nothing to tell apart.
  const mixed = report.target || resources?.gpu;
  const facts = kernelFacts(kernel, report).map(
    ([label, value, basis]) => label!.padEnd(20) + value + (mixed && basis ? ` (${basis})` : ''),
  );
  const more = resources ? [...bySizeText(resources), ...resources.notes] : [];
  const body = [args, facts, more].flat().join('\n').replace(/^/gm, '  ');
  return `${paint('bold', kernel.name)}\n${body}`;
}

export const inspect: CliCommand<InspectOptions> = {
  usage: 'inspect <file>',
  summary: 'build a source or a job, and list its kernels, arguments and diagnostics',
  options: [
    DEVICE_OPTION,
    BUILD_OPTION,
    SET_OPTION,
    new Option('--kernel <name>', 'list this kernel alone'),
    timeoutOption(`end the build after this long (${BUILD_TIMEOUT_SECONDS})`),
    new Option('--target <gpu>', 'compile for a GPU that need not be here: gfx1100, sm_90, dg2'),
    new Option('--assembly', 'also print what was compiled, with the lines that it came from'),
    new Option('--binary <file>', "save the driver's binary"),
  ],

  async run([file], options, { engine, signal }) {
    checkTarget('--binary', options.binary, file!);
    const { target } = options;
    const compiles = options.assembly || options.binary || target !== undefined;
    const task = compiles ? assemblyOf : inspectWhole;
    const request = { ...jobRequest(file!, options), target, lines: options.assembly };
    const report: AssemblyReport = await task(engine, request, {
      signal,
      timeout: options.timeout,
    });
    const { build, assembly, device, status } = report;
    if (assembly && options.binary) writeWhole(options.binary, assembly.binary);
    const all = build?.kernels ?? [];
    const chosen =
      options.kernel && status === 'ok' ? [findBuiltKernel(build!, options.kernel)] : all;
    const listings = (options.assembly ? assembly : undefined)?.listings.filter(
      (listing) => !options.kernel || listingsOf(assembly!, options.kernel).includes(listing),
    );
    const built = build && status === 'ok' && formatDuration(build.ms * 1e6);
    const compiler = Object.values(report.resources ?? {})[0]?.compiler;
    const products = findGpu(report.target ?? '')?.title;
    return {
      report,
      json: {
        target: report.target,
        kernels: chosen.map((kernel) => ({
          ...kernel,
          ...assembly?.resources[kernel.name],
          resources: report.resources?.[kernel.name],
        })),
        buildLog: build?.log,
        listings,
      },
      text: sections(
        device && plain(`${device.name} (${device.platform})`),
        compiler &&
          `${report.target}${products ? ` (${products})` : ''}, estimated with ${compiler}`,
        built && `Built ${plural(all.length, 'kernel')} in ${built}.`,
        ...chosen.map((kernel) => kernelText(kernel, report)),
        listings?.length === 0 && !target && "The driver's binary is in a format of its own.",
        ...(listings ?? []).map((listing) => listingText(listing, assembly!)),
      ),
    };
  },
};
