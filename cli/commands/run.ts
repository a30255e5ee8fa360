import { runJob } from '../../engine';
import { eventAt } from '../../shared/trace/columns';
import type { CliCommand } from '../command';
import { JOB_OPTIONS, type JobOptions, jobRequest } from '../job-options';
import { previewBuffers } from '../preview';
import { runText } from '../run-text';

export const run: CliCommand<JobOptions> = {
  usage: 'run <file>',
  summary: 'run a job, or a bare .cl file with inferred arguments',
  options: JOB_OPTIONS,

  async run([file], options, { engine, signal, json }) {
    const report = await runJob(engine, jobRequest(file!, options), { signal });
    const buffers = await previewBuffers(engine, report);
    if (!json) return { report, text: runText(report, buffers) };
    const { printf, trace, build } = report;
    const events = Array.from(trace.command, (_, i) => eventAt(trace, i));
    return { report, json: { printf, events, clock: trace.clock, buffers, buildLog: build?.log } };
  },
};
