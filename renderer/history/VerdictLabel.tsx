import { formatChange, formatRatio } from '../../shared/bench/text';
import { describeTurns } from '../../shared/bench/against';
import { noticesOf, reservationOf, type Comparison } from '../../shared/bench/comparison';
import type { Change } from '../../shared/statistics/verdict';
import './VerdictLabel.css';

interface Props {
  readonly change: Change;
  readonly of: Comparison;
  readonly brief?: boolean;
}

/** Only a verdict from turns, on the same work and the same outputs, is coloured. */
export function VerdictLabel({ change, of: comparison, brief }: Props) {
  const { verdict, ratio } = change;
  const judged = verdict !== 'incomparable';
  const reservation = reservationOf(comparison);
  const apart = !comparison.turns && !comparison.otherWork;
  return (
    <span
      className={`verdict-label ${reservation || !judged ? 'unclear' : verdict}`}
      title={[...noticesOf(comparison), formatChange(change), describeTurns(comparison)].join('\n')}
    >
      <b>{judged || apart ? verdict : (reservation ?? verdict)}</b>
      {judged && !brief && ` ${formatRatio(ratio)}`}
      {judged && reservation && !(brief && apart) && `, ${reservation}`}
    </span>
  );
}
