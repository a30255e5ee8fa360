import { formatChange, formatRatio } from '../../shared/bench/text';
import type { Change } from '../../shared/statistics/verdict';
import './VerdictLabel.css';

export function VerdictLabel({ change, brief }: { change: Change; brief?: boolean }) {
  return (
    <span className={`verdict-label ${change.verdict}`} title={formatChange(change)}>
      <b>{change.verdict}</b>
      {!brief && ` ${formatRatio(change.ratio)}`}
    </span>
  );
}
