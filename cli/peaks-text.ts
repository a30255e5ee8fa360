import type { DeviceDescription } from '../shared/device/model';
import { caveatsOf, whyAbsent } from '../shared/peaks/caveats';
import { formatPeak, PEAK_NAMES, PEAKS, type Peaks } from '../shared/peaks/model';
import { formatIntensity, PRECISIONS, roofsOf } from '../shared/peaks/roofline';
import { plain, sections, table } from './terminal';

export function peaksText(peaks: Peaks, device: DeviceDescription): string {
  const rows = PEAK_NAMES.map((name, i) => {
    const { group, title } = PEAKS[name];
    const figure = peaks.figures[name];
    return [
      i && PEAKS[PEAK_NAMES[i - 1]!].group === group ? '' : group,
      title,
      figure ? formatPeak(name, figure.value) : '–',
      figure?.method ?? whyAbsent(name),
    ];
  });
  const ridges = PRECISIONS.flatMap((precision) => {
    const roofs = roofsOf(peaks.figures, precision);
    return roofs ? `${formatIntensity(roofs.ridge)} in ${precision}` : [];
  });
  return sections(
    table(['Of', 'Figure', 'Peak', 'Method'], 'llrl', rows),
    ridges.length > 0 && `The memory roof is the lower one below ${ridges.join(', and ')}.`,
    plain(caveatsOf(peaks, device).join('\n')),
  );
}
