import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/problem';
import type { AnswerTo, Query } from '../../shared/results/queries';
import { call } from '../ipc';
import type { Board } from './board';

function setProgress({ useProgress }: Board, query: object, share?: number): void {
  const shares = new Map(useProgress.getState());
  if (share !== undefined) shares.set(query, share);
  else if (!shares.delete(query)) return;
  useProgress.setState(shares, true);
}

/** Asks with progress. If that fails the panel says why, and the answer is `undefined`. */
export async function ask<Q extends Query>(
  board: Board,
  query: Q,
  signal?: AbortSignal,
  onSlow?: () => void,
) {
  function onProgress(share: number) {
    setProgress(board, query, share);
    onSlow?.();
  }
  try {
    return (await call('results.query', query, { signal, onProgress })) as AnswerTo<Q>;
  } catch (error) {
    const onShow = board.state.tiles.some(({ ref }) => ref.resultId === query.resultId);
    if (!signal?.aborted && onShow) board.useTiles.setState({ failure: messageOf(error) });
    return undefined;
  } finally {
    setProgress(board, query);
  }
}

export interface QueryResult<Q extends Query> {
  readonly query: Q;
  readonly answer: AnswerTo<Q>;
}

/**
 * Keeps up with a query that changes, one request at a time. A quick request is seen through, so
 * that a drag shows something all the way; a slow one is dropped once it is no longer wanted.
 */
function createQueryRunner<Q extends Query>(
  board: Board,
  onAnswer: (answered: QueryResult<Q>) => void,
) {
  let wanted: string | undefined;
  let busy = false;

  async function catchUp(): Promise<void> {
    const key = wanted;
    if (busy || !key) return;
    busy = true;
    const query = JSON.parse(key) as Q;
    const stop = new AbortController();
    const answer = await ask(board, query, stop.signal, () => wanted !== key && stop.abort());
    busy = false;
    if (answer !== undefined) onAnswer({ query, answer });
    if (wanted !== key || stop.signal.aborted) return catchUp();
  }

  return (key: string | undefined): void => {
    wanted = key;
    void catchUp();
  };
}

/** The last answer that came. It stays, no longer `current`, while the next is on its way. */
export function useQuery<Q extends Query>(board: Board, query: Q | undefined) {
  const [answered, setAnswered] = useState<QueryResult<Q>>();
  const [follow] = useState(() => createQueryRunner<Q>(board, setAnswered));
  const key = JSON.stringify(query) as string | undefined;
  useEffect(() => {
    follow(key);
    return () => follow(undefined);
  }, [follow, key]);
  return answered && { ...answered, current: JSON.stringify(answered.query) === key };
}
