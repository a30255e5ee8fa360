import { Option } from 'commander';
import { checkTraceTarget, recorded, runJob } from '../../engine';
import { eventAt } from '../../shared/trace/columns';
import { recordingOf } from '../../shared/trace/file';
import { findingsOf } from '../../shared/trace/findings';
import type { CliCommand } from '../command';
import { JOB_OPTIONS, type JobOptions, jobRequest } from '../job-options';
import { previewBuffers } from '../preview';
import { runText } from '../run-text';
import { checkSaves, type Save, SAVE_OPTION, saveBuffers, savedText } from '../save';
import { sections } from '../terminal';
import { findingsText, TRACE_OPTION, type TraceOptions, withTraceSaved } from '../trace';

const GUARDS_OPTION = new Option(
  '--no-guards',
  'no guard bands, and no warnings about the outputs',
);

export const run: CliCommand<JobOptions & TraceOptions & { guards?: boolean; save?: Save[] }> = {
  usage: 'run <file>',
  summary: 'run a job, or a bare .cl file with inferred arguments',
  options: [...JOB_OPTIONS, GUARDS_OPTION, SAVE_OPTION, TRACE_OPTION],

  async run([file], options, { engine, signal, json }) {
    const { save = [] } = options;
    checkSaves(save);
    if (options.trace !== undefined) checkTraceTarget(options.trace, file);
    const request = { ...jobRequest(file!, options), guards: options.guards };
    const ran = await recorded(runJob)(engine, request, { signal });
    const buffers = await previewBuffers(engine, ran);
    const { report, saved } = await saveBuffers(engine, ran, save, signal);
    const { printf, trace, build, device } = report;
    const findings = findingsOf(trace, device?.computeUnits);
    const events = json && Array.from(trace.command, (_, i) => eventAt(trace, i));
    const buildLog = build?.log;
    const outcome = {
      report,
      text: sections(runText(report, buffers), findingsText(findings), savedText(saved)),
      json: { printf, events, clock: trace.clock, findings, buffers, saved, buildLog },
    };
    return withTraceSaved(outcome, engine, options.trace, recordingOf(trace, file!, device));
  },
};
