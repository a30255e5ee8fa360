import { basename } from 'node:path';
import { Option } from 'commander';
import { otherJobIn, profileJob } from '../../engine';
import { writeWhole } from '../../engine/data/files';
import { profileHtml } from '../../shared/profile/html';
import { MODEL_NAMES, type ModelName, type ProfileReport } from '../../shared/profile/model';
import type { CliCommand } from '../command';
import { jobOptions, jobRequest, type JobOptions } from '../job-options';
import { shortened } from '../outcome';
import { differenceText, profileText } from '../profile-text';
import { checkTarget } from '../target';
import { plain, sections } from '../terminal';

interface ProfileOptions extends JobOptions {
  readonly model?: ModelName;
  readonly html?: string;
  readonly against?: string;
}

function jsonOf({ profile }: ProfileReport) {
  const { model, kernels = [], lines = [], notes = [] } = profile ?? {};
  return {
    model,
    kernels: kernels.map((kernel) => ({ ...kernel, findings: kernel.findings.map(shortened) })),
    lines: lines.map(shortened),
    notes,
  };
}

export const profile: CliCommand<ProfileOptions> = {
  usage: 'profile <file>',
  summary: 'count what each line does, and say what limits each kernel',
  options: [
    ...jobOptions(),
    new Option('--model <name>', "the hardware to model, in place of the device's").choices(
      MODEL_NAMES,
    ),
    new Option('--html <file>', 'also write the report as one page'),
    new Option('--against <other>', 'set another job or source beside it'),
  ],

  async run([file], options, { engine, signal }) {
    const { model, html, against } = options;
    checkTarget('--html', html, file!);
    const request = jobRequest(file!, options);
    const other = against === undefined ? undefined : otherJobIn(against, request);
    const own = await profileJob(engine, { ...request, model }, { signal });
    const beside =
      other &&
      own.profile &&
      (await profileJob(
        engine,
        { ...other.request, timeout: request.timeout, deviceKey: own.device!.key, model },
        { signal },
      ));

    const versions = [
      { ...beside, file: against! },
      { ...own, file: file! },
    ].flatMap(({ file, device, profile }) =>
      profile ? { title: basename(file), device: device!.name, profile } : [],
    );
    const saved = own.profile && html;
    if (saved) writeWhole(saved, profileHtml(...versions));
    const failure = beside?.status === 'failed' && {
      status: beside.status,
      stopped: beside.stopped,
    };
    return {
      report: { ...own, ...failure, problems: [...own.problems, ...(beside?.problems ?? [])] },
      json: { ...jsonOf(own), against: beside && jsonOf(beside), saved },
      text: sections(
        profileText(own),
        beside?.profile && differenceText(against!, beside.profile, own.profile!),
        saved && `Saved the page to ${plain(saved)}.`,
      ),
    };
  },
};
