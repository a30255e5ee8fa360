import { Table2 } from 'lucide-react';
import type { Problem } from '../../shared/problem';
import { Button } from '../ui/Button';
import { showElement } from './store';

/** Leads from a problem to the element that it is about. */
export function ShowElement({ problem: { mismatch, element } }: { problem: Problem }) {
  const place = mismatch ?? element;
  if (!place) return null;
  return (
    <Button icon={Table2} onClick={() => showElement(place, mismatch && 'expected')}>
      {mismatch ? 'Show the first mismatch' : 'Show in Results'}
    </Button>
  );
}
