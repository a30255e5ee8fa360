import { Option } from 'commander';
import { recorded, runJob } from '../../engine';
import { eventAt } from '../../shared/trace/columns';
import type { CliCommand } from '../command';
import { JOB_OPTIONS, type JobOptions, jobRequest } from '../job-options';
import { previewBuffers } from '../preview';
import { runText } from '../run-text';
import { checkSaves, type Save, SAVE_OPTION, saveBuffers, savedText } from '../save';
import { sections } from '../terminal';

const GUARDS_OPTION = new Option(
  '--no-guards',
  'no guard bands, and no warnings about the outputs',
);

export const run: CliCommand<JobOptions & { guards?: boolean; save?: Save[] }> = {
  usage: 'run <file>',
  summary: 'run a job, or a bare .cl file with inferred arguments',
  options: [...JOB_OPTIONS, GUARDS_OPTION, SAVE_OPTION],

  async run([file], options, { engine, signal, json }) {
    const { save = [] } = options;
    checkSaves(save);
    const request = { ...jobRequest(file!, options), guards: options.guards };
    const ran = await recorded(runJob)(engine, request, { signal });
    const buffers = await previewBuffers(engine, ran);
    const { report, saved } = await saveBuffers(engine, ran, save, signal);
    if (!json) return { report, text: sections(runText(report, buffers), savedText(saved)) };
    const { printf, trace, build } = report;
    const events = Array.from(trace.command, (_, i) => eventAt(trace, i));
    return {
      report,
      json: { printf, events, clock: trace.clock, buffers, saved, buildLog: build?.log },
    };
  },
};
