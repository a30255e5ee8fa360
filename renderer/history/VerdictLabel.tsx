import { formatChange, formatRatio } from '../../shared/bench/text';
import type { Comparison } from '../../shared/bench/comparison';
import type { Change } from '../../shared/statistics/verdict';
import './VerdictLabel.css';

interface Props {
  readonly change: Change;
  readonly of: Comparison;
  readonly brief?: boolean;
}

/** Less time for other work is not coloured as a gain. */
export function VerdictLabel({ change, of: { otherWork, differences }, brief }: Props) {
  const { verdict, ratio } = change;
  const judged = verdict !== 'incomparable';
  return (
    <span
      className={`verdict-label ${otherWork || !judged ? 'unclear' : verdict}`}
      title={[formatChange(change), ...differences].join('\n')}
    >
      <b>{verdict}</b>
      {!brief && judged && ` ${formatRatio(ratio)}`}
      {otherWork && judged && ', other work'}
    </span>
  );
}
