import { Option } from 'commander';
import { exportJob } from '../../engine';
import { EXPORTS, howToUse, type ExportKind } from '../../shared/export';
import type { CliCommand } from '../command';
import { jobOptions, jobRequest, type JobOptions } from '../job-options';
import { plain } from '../terminal';

export const exportProgram: CliCommand<
  JobOptions & { to: ExportKind; out: string; force?: boolean }
> = {
  usage: 'export <file>',
  summary: "write a host program in C or Python, or the winners of the job's searches",
  options: [
    new Option('--to <what>', "the program's language, or winners")
      .choices(EXPORTS)
      .makeOptionMandatory(),
    new Option(
      '--out <folder>',
      'where the program, its kernels and its data go',
    ).makeOptionMandatory(),
    new Option('--force', 'replace files that are there with other contents'),
    ...jobOptions(),
  ],

  async run([file], options, { engine, signal }) {
    const { to, out, force } = options;
    const report = await exportJob(
      engine,
      { ...jobRequest(file!, options), to, out, force },
      { signal },
    );
    const { folder, files, conflicts } = report;
    const lines = [
      `Exported to ${plain(folder)}:`,
      ...files.map((name) => `  ${name}`),
      howToUse(to),
    ];
    return {
      report,
      json: { folder, files, conflicts },
      text: files.length ? lines.join('\n') : undefined,
    };
  },
};
