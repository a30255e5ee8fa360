// Whether the first finding names a planted cause, and whether that is gone after its cure.
import { CAUSES } from '../../shared/profile/model';
import { PAIRS, PAIRS_SOURCE, pairsJob } from '../profile/pairs';
import { jobFile, profiled } from '../profile/run';
import type { Row, Suite } from '../suite';

export const suite: Suite = async (context) => {
  const elements = context.device.types.includes('gpu') ? 2 ** 26 : 2 ** 18;
  const { kernels } = await profiled(context, { file: jobFile(PAIRS_SOURCE, pairsJob(elements)) });
  let named = 0;
  const rows = Object.entries(PAIRS).map(([name, { cause }], i): Row => {
    const [planted, cured] = [kernels[2 * i]!, kernels[2 * i + 1]!];
    const first = planted.findings[0]?.cause ?? 'unknown';
    const isGone = cured.findings.every((finding) => finding.cause !== cause);
    if (first === cause && isGone) named++;
    return {
      name: `${name}: ${CAUSES[first].toLowerCase()} is first, ${CAUSES[cause].toLowerCase()} ${isGone ? 'goes' : 'stays'}`,
      figure: cured.medianNs / 1000,
      unit: 'µs',
      baseline: { name: 'before the cure', figure: planted.medianNs / 1000 },
    };
  });
  return [
    ...rows,
    {
      name: 'Causes named first, and gone after the cure',
      figure: named,
      unit: 'of 10',
      atLeast: 9,
    },
  ];
};
