import type { Analysis } from '../../clang/analysis';
import { cite } from '../walk/cite';
import type { Fault } from './stage';

/** As part of a sentence. */
export function describeFault(
  subject: { analysis: Analysis },
  { kind, memory, site }: Fault,
): string {
  const name = memory?.name.replace(/#.*/, '');
  const where = site ? cite(subject, site) : 'an access';
  const line = site && subject.analysis.placeOf(site).line;
  const said: Record<Fault['kind'], string> = {
    below: `${where} reaches before the start of ${name}`,
    beyond: `${where} reaches past the end of ${name}`,
    race: `two work-items meet at one element in ${where}`,
    repeat: `two work-items meet at one element in ${where}`,
    unset: `${where} reads what no work-item has written`,
    divergence: 'only some work-items of a group come to a barrier',
    endless: `the loop on line ${line} does not end`,
    idle: 'the kernel writes nothing',
    zero: 'an integer is divided by 0',
  };
  return said[kind];
}
