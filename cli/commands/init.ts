import { relative } from 'node:path';
import { Option } from 'commander';
import { initJob } from '../../engine';
import type { CliCommand } from '../command';
import { guessText } from '../guess-text';
import {
  BUILD_OPTION,
  DEVICE_OPTION,
  jobRequest,
  SET_OPTION,
  timeoutOption,
  type JobOptions,
} from '../job-options';
import { plain, sections } from '../terminal';

export const init: CliCommand<JobOptions> = {
  usage: 'init <file>',
  summary: 'write the inferred job beside a kernel source',
  options: [
    DEVICE_OPTION,
    new Option('--kernel <name>', 'the kernel to launch'),
    SET_OPTION,
    BUILD_OPTION,
    timeoutOption('end the build after this long'),
  ],

  async run([file], options, { engine, signal }) {
    const report = await initJob(engine, jobRequest(file!, options), { signal });
    const { inferred, saved } = report;
    return {
      report,
      json: { ...inferred, saved },
      text: sections(guessText(inferred), saved && `Wrote ${plain(relative('.', saved))}.`),
    };
  },
};
