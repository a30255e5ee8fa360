import { ArrowRight, Equal } from 'lucide-react';
import { formatCount } from '../../shared/format';
import type { Summary } from '../../shared/results/queries';
import { findNext } from './actions';
import type { ViewProps } from './tile-props';

export function Finding(props: {
  text: string;
  tone: string;
  title: string;
  onClick: () => unknown;
}) {
  const { text, tone, ...rest } = props;
  return (
    <button type="button" className={`results-finding ${tone}`} {...rest}>
      {text}
      <ArrowRight size={11} aria-hidden />
    </button>
  );
}

const FLAWS = [
  { target: 'nan', noun: 'NaN', title: 'Go to the next NaN' },
  { target: 'inf', noun: 'Inf', title: 'Go to the next infinity' },
] as const;

/** What deserves a look, whichever view is on show. Each is a button that goes there. */
export function Findings({ board, shown: { baseline, lanes }, summaries }: ViewProps) {
  const counted: readonly Summary[] = [...(summaries?.of.values() ?? [])];
  const total = (key: 'nan' | 'inf' | 'nonzero') =>
    counted.reduce((sum, summary) => sum + summary[key].count, 0);
  // Only some of a long struct's fields are counted at a time.
  const partial = counted.length < lanes.length;
  const count = (key: 'nan' | 'inf' | 'nonzero') => formatCount(total(key)) + (partial ? '+' : '');

  return (
    <>
      {FLAWS.filter(({ target }) => total(target)).map(({ target, noun, title }) => (
        <Finding
          key={target}
          text={`${count(target)} ${noun}`}
          tone="warning"
          title={title}
          onClick={() => findNext(board, target)}
        />
      ))}
      {baseline && total('nonzero') > 0 && (
        <Finding
          text={`${count('nonzero')} ${total('nonzero') === 1 ? 'differs' : 'differ'}`}
          tone="accent"
          title="Go to the next difference"
          onClick={() => findNext(board, 'nonzero')}
        />
      )}
      {baseline && summaries?.current && !total('nonzero') && (
        <span className="results-finding success">
          <Equal size={11} aria-hidden /> {partial ? 'Same in these fields' : 'Same'}
        </span>
      )}
    </>
  );
}
