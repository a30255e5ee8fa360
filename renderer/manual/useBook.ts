import { wrap, type Remote } from 'comlink';
import { useEffect, useState } from 'react';
import { attempt } from '../workbench/notices';
import type { Book } from './book';

let book: Remote<Book> | undefined;

/**
 * The latest answer to `ask`, with the `question` that it was for. The pages and their libraries
 * are in a worker, which starts at the first question and so costs the app's start nothing.
 */
export function useBook<Answer>(
  ask: (book: Remote<Book>, question: string) => Promise<Answer>,
  question = '',
) {
  const [latest, setLatest] = useState<{ question: string; answer: Answer }>();
  useEffect(() => {
    book ??= wrap<Book>(new Worker('manual.worker.js'));
    void attempt(async () => setLatest({ question, answer: await ask(book!, question) }));
  }, [ask, question]);
  return latest;
}
