import { useId, useState } from 'react';
import { messageOf } from '../../shared/problem';
import { parsePosition } from '../../shared/results/position';
import { Input } from '../ui/Field';
import { revealElement } from './actions';
import type { Board } from './board';

export function GoToElement({ board, shape }: { board: Board; shape: readonly number[] }) {
  const [error, setError] = useState<string>();
  const errorId = useId();

  function go(text: string) {
    try {
      revealElement(board, parsePosition(text, shape));
    } catch (thrown) {
      setError(messageOf(thrown));
    }
  }

  return (
    <div className="results-go">
      <Input
        aria-label="Go to index"
        placeholder="Go to index"
        title={shape.length > 1 ? 'An index, or a coordinate for each axis' : undefined}
        aria-invalid={error !== undefined}
        aria-describedby={error && errorId}
        onChange={() => setError(undefined)}
        onBlur={() => setError(undefined)}
        onKeyDown={({ key, currentTarget }) =>
          key === 'Enter' && currentTarget.value.trim() && go(currentTarget.value)
        }
      />
      {error && (
        <div id={errorId} role="alert">
          {error}
        </div>
      )}
    </div>
  );
}
