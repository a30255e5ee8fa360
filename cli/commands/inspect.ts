import { Option } from 'commander';
import { assemblyOf, inspectWhole } from '../../engine';
import { writeWhole } from '../../engine/data/files';
import { BUILD_TIMEOUT_SECONDS } from '../../engine/pipeline/build';
import {
  kernelFacts,
  type AssemblyReport,
  type KernelResources,
} from '../../shared/assembly/model';
import { formatBytes, formatDuration, plural } from '../../shared/format';
import { findBuiltKernel, type KernelInfo } from '../../shared/kernel';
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
}

function kernelText(kernel: KernelInfo, resources?: KernelResources): string {
  const rows = kernel.args.map(({ name, type, kind, addressSpace, access, layout }) => [
    name,
    type,
    kind === 'value' ? 'by value' : `${addressSpace}, ${access}`,
    layout ? formatBytes(layout.size) : '',
  ]);
  const args = rows.length ? table(['Argument', 'Type', 'Memory', 'Element'], 'lllr', rows) : [];
  const facts = kernelFacts(kernel, resources).map(([label, value]) => label!.padEnd(20) + value);
  const body = [args, facts].flat().join('\n').replace(/^/gm, '  ');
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
    new Option('--assembly', 'also print what the driver compiled'),
    new Option('--binary <file>', "save the driver's binary"),
  ],

  async run([file], options, { engine, signal }) {
    checkTarget('--binary', options.binary, file!);
    const task = options.assembly || options.binary ? assemblyOf : inspectWhole;
    const report: AssemblyReport = await task(engine, jobRequest(file!, options), {
      signal,
      timeout: options.timeout,
    });
    const { build, assembly, device, status } = report;
    if (assembly && options.binary) writeWhole(options.binary, assembly.binary);
    const all = build?.kernels ?? [];
    const chosen =
      options.kernel && status === 'ok' ? [findBuiltKernel(build!, options.kernel)] : all;
    const listings = (options.assembly ? assembly : undefined)?.listings.filter(
      ({ kernel }) => !kernel || chosen.some(({ name }) => name === kernel),
    );
    const built = build && status === 'ok' && formatDuration(build.ms * 1e6);
    return {
      report,
      json: {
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
        built && `Built ${plural(all.length, 'kernel')} in ${built}.`,
        ...chosen.map((kernel) => kernelText(kernel, assembly?.resources[kernel.name])),
        listings?.length === 0 && "The driver's binary is in a format of its own.",
        ...(listings ?? []).map(
          ({ title, text, missing }) => `${paint('bold', title)}\n${plain(text ?? missing!)}`,
        ),
      ),
    };
  },
};
