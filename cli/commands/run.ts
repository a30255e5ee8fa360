import { Option } from 'commander';
import { recorded, runJob } from '../../engine';
import { findingsOf } from '../../shared/trace/findings';
import { ACCEPT_OPTION, acceptBuffers, planAccepting, withoutExpecting } from '../accept';
import type { CliCommand } from '../command';
import { withFindLine } from '../find-line';
import { guessText } from '../guess-text';
import { jobOptions, type JobOptions, jobRequest } from '../job-options';
import { OUTPUT_OPTIONS, type OutputOptions, planOutputs, withOutputs } from '../outputs';
import { previewBuffers } from '../preview';
import { runText } from '../run-text';
import { plain, sections } from '../terminal';
import { findingsText } from '../trace';

const GUARDS_OPTION = new Option(
  '--no-guards',
  'no guard bands, and no warnings about the outputs',
);

interface Options extends JobOptions, OutputOptions {
  readonly guards?: boolean;
  readonly accept?: string[];
}

export const run: CliCommand<Options> = {
  usage: 'run <file>',
  summary: 'run a job, or a bare .cl file with inferred arguments',
  options: [...jobOptions(), GUARDS_OPTION, ACCEPT_OPTION, ...OUTPUT_OPTIONS],

  async run([file], options, session) {
    const { engine, signal } = session;
    const { guards, accept = [] } = options;
    if (accept.length) planAccepting(file!, options);
    const keep = [...planOutputs(file!, options).keep!, ...accept];
    const request = { ...jobRequest(file!, options), keep, guards };
    let ran = await recorded(runJob)(engine, request, { signal });
    const texts = withoutExpecting(ran, file!, accept);
    if (texts) ran = await recorded(runJob)(engine, { ...request, texts }, { signal });
    const { report, accepted } = await acceptBuffers(
      withFindLine(ran, file!, options),
      file!,
      accept,
      session,
    );
    const notes = accepted.map(
      ({ buffer, file }) => `The job now expects ${buffer} to be as in ${plain(file)}.`,
    );
    const buffers = await previewBuffers(engine, report);
    const { printf, trace, build, device } = report;
    const findings = findingsOf(trace, device?.computeUnits);
    const outcome = {
      report,
      text: sections(
        guessText(report.inferred),
        runText(report, buffers),
        findingsText(findings),
        notes.join('\n'),
      ),
      json: {
        printf,
        findings,
        buffers,
        ...(accept.length && { accepted }),
        buildLog: build?.log,
        ...report.inferred,
      },
    };
    return withOutputs(outcome, file!, options, session);
  },
};
