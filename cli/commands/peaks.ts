import { Option } from 'commander';
import { measurePeaks, rememberedPeaks } from '../../engine';
import { caveatsOf } from '../../shared/peaks/caveats';
import {
  progressText,
  type PeaksProgress,
  type PeaksReport,
  type PeaksRequest,
} from '../../shared/peaks/model';
import { problem } from '../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS } from '../../shared/task';
import type { CliCommand } from '../command';
import { DEVICE_OPTION, timeoutOption } from '../job-options';
import { peaksText } from '../peaks-text';
import { headline } from '../run-text';
import { paint, plain, sections, showStatus } from '../terminal';

function requirePeaks(report: PeaksReport): PeaksReport {
  if (report.peaks || !report.device) return report;
  const none = problem('device', `No peaks are remembered for ${report.device.name}.`, {
    hints: ['"clwb peaks" measures them.'],
  });
  return { ...report, status: 'failed', problems: [...report.problems, none] };
}

export const peaks: CliCommand<PeaksRequest & { remembered?: boolean }> = {
  usage: 'peaks',
  summary: "measure and remember a device's bandwidth, arithmetic, transfers and launch latency",
  options: [
    DEVICE_OPTION,
    new Option('--remembered', 'show the last measurement, and make no new one'),
    new Option('--replace', 'remember the result even if the earlier one looks better').conflicts(
      'remembered',
    ),
    timeoutOption(`give up on a launch after this long (${DEFAULT_TIMEOUT_SECONDS})`),
  ],

  async run(_, { remembered, ...request }, { engine, signal }) {
    const onProgress = (progress: PeaksProgress) =>
      showStatus(`Measuring peaks. ${progressText(progress)}`);
    const report = remembered
      ? requirePeaks(await rememberedPeaks(engine, request))
      : await measurePeaks(engine, request, { signal, onProgress });
    showStatus('');
    const { peaks, kept, device, savedIn } = report;
    if (!peaks || !device) return { report };
    const when = `Measured ${new Date(peaks.measuredAt).toLocaleString()}.`;
    return {
      report,
      json: { peaks, kept, caveats: caveatsOf(peaks, device), savedIn },
      text: sections(
        headline(report),
        peaksText(peaks, device),
        paint('dim', savedIn ? `${when} Remembered in ${plain(savedIn)}` : when),
      ),
    };
  },
};
