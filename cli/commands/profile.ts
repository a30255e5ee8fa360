import { Option } from 'commander';
import { profileJob } from '../../engine';
import { MODEL_NAMES, type ModelName } from '../../shared/profile/model';
import type { CliCommand } from '../command';
import { jobOptions, jobRequest, type JobOptions } from '../job-options';
import { shortened } from '../outcome';
import { profileText } from '../profile-text';

interface ProfileOptions extends JobOptions {
  readonly model?: ModelName;
}

export const profile: CliCommand<ProfileOptions> = {
  usage: 'profile <file>',
  summary: 'count what each line does, and say what limits each kernel',
  options: [
    ...jobOptions(),
    new Option('--model <name>', "the hardware to model, in place of the device's").choices(
      MODEL_NAMES,
    ),
  ],

  async run([file], options, { engine, signal }) {
    const request = { ...jobRequest(file!, options), model: options.model };
    const report = await profileJob(engine, request, { signal });
    const { model, kernels = [], lines = [], notes = [] } = report.profile ?? {};
    const json = {
      model,
      kernels: kernels.map((kernel) => ({ ...kernel, findings: kernel.findings.map(shortened) })),
      lines: lines.map(shortened),
      notes,
    };
    return { report, json, text: profileText(report) };
  },
};
