import type { KeyboardEvent } from 'react';
import { formatCount } from '../../shared/format';
import { Input } from '../ui/Field';
import { useBackground } from './background';
import { focusCanvas, SEARCH_ID } from './keys';
import { searchResults, stepMatch } from './selection';
import { useTimeline } from './store';

function Count() {
  const selection = useTimeline((state) => state.selection);
  // The results follow these too.
  useBackground();
  useTimeline((state) => state.range);
  useTimeline((state) => state.sort);
  const { count, placeOf } = searchResults();
  const place = selection ? placeOf(selection.id) + 1 : 0;
  return (
    <span role="status" aria-label="Matches">
      {place ? `${formatCount(place)}/${formatCount(count)}` : formatCount(count)}
    </span>
  );
}

function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
  if (key === 'Enter') stepMatch(shiftKey ? -1 : 1);
  if (key !== 'Escape') return;
  useTimeline.setState({ query: '' });
  focusCanvas();
}

export function SearchBox() {
  const query = useTimeline((state) => state.query);
  return (
    <div className="timeline-search">
      <Input
        id={SEARCH_ID}
        role="searchbox"
        aria-label="Search commands"
        placeholder="Search"
        title="By name, type, queue, size or argument (/). Enter goes to the next match."
        value={query}
        onChange={({ target }) => useTimeline.setState({ query: target.value })}
        onKeyDown={onKeyDown}
      />
      {query.trim() && <Count />}
    </div>
  );
}
