import { create } from 'zustand';

interface Question<Answer extends string = string> {
  readonly title: string;
  readonly detail: string;
  /** The first is the default. Cancel is always offered as well. */
  readonly answers: readonly Answer[];
}

/** The first is on screen; the rest wait their turn. */
export const useQuestions = create(() => ({
  pending: [] as readonly (Question & { resolve: (answer?: string) => void })[],
}));

/** Asks in a modal dialog. Gives `undefined` if the user cancels. */
export async function ask<const Answer extends string>(question: Question<Answer>) {
  const answer = await new Promise((resolve) =>
    useQuestions.setState(({ pending }) => ({ pending: [...pending, { ...question, resolve }] })),
  );
  useQuestions.setState(({ pending }) => ({ pending: pending.slice(1) }));
  return question.answers.find((offered) => offered === answer);
}
