import { formatCount, plural } from '../format';
import { LIMITS } from '../limits';
import { fail } from '../problem';
import { quote } from '../text/quote';
import { tuneRequestSchema, type TuneRequest } from './model';

export type Budget = Pick<TuneRequest, 'trials' | 'seconds'>;

const SECONDS_IN = { h: 3600, min: 60, s: 1 };

/** `200`, `200 trials`, `90 s`, `5 min` or `1 h`. Nothing stands for the strategy's own budget. */
export function parseBudget(text: string): Budget {
  if (!text.trim()) return {};
  const [, digits = '', unit = ''] =
    /^\s*(\d{1,3}(?:,\d{3})+|\d*\.?\d+)\s*(trials?|h|min|s|)\s*$/i.exec(text) ?? [];
  const amount = Number(digits.replaceAll(',', ''));
  const scale = SECONDS_IN[unit.toLowerCase() as keyof typeof SECONDS_IN];
  const budget = scale ? { seconds: amount * scale } : { trials: amount };
  return (
    tuneRequestSchema.pick({ trials: true, seconds: true }).safeParse(budget).data ??
    fail(
      'input',
      `A budget is 1 to ${formatCount(LIMITS.trials)} trials, or a time of up to a week, such as 90 s, 5 min or 1 h. ${quote(text)} is not.`,
    )
  );
}

export function formatBudget({ trials, seconds }: Budget): string {
  if (!seconds) return trials ? plural(trials, 'trial') : '';
  const [unit, scale] = Object.entries(SECONDS_IN).find(([, size]) => seconds % size === 0) ?? [
    's',
    1,
  ];
  return `${seconds / scale} ${unit}`;
}

/** `1:05` */
export function formatClock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
