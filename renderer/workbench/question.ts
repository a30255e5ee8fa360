import { create } from 'zustand';

interface Question<Answer extends string = string> {
  readonly title: string;
  readonly detail?: string;
  /** The first is the default. Cancel is always offered as well. */
  readonly answers: readonly Answer[];
  /** What Cancel is called where there is nothing to cancel. */
  readonly dismiss?: string;
}

interface TextInput {
  readonly value: string;
  /** Gives what is wrong with the text, if anything. */
  readonly validate: (text: string) => string | undefined;
}

export interface Pending extends Question {
  readonly id: number;
  readonly input?: TextInput;
  readonly resolve: (answer?: string) => void;
}

/** The first is on screen; the rest wait their turn. */
export const useQuestions = create(() => ({ pending: [] as readonly Pending[] }));

let lastId = 0;

async function pose(question: Question, input?: TextInput): Promise<string | undefined> {
  const id = ++lastId;
  const answer = await new Promise<string | undefined>((resolve) =>
    useQuestions.setState(({ pending }) => ({
      pending: [...pending, { ...question, id, input, resolve }],
    })),
  );
  useQuestions.setState(({ pending }) => ({ pending: pending.slice(1) }));
  return answer;
}

/** Asks in a modal dialog. Gives `undefined` if the user cancels. */
export async function ask<const Answer extends string>(question: Question<Answer>) {
  const answer = await pose(question);
  return question.answers.find((offered) => offered === answer);
}

/** Asks for a name. `answer` is the label of the button. */
export const askText = ({
  title,
  answer,
  ...input
}: TextInput & { title: string; answer: string }) => pose({ title, answers: [answer] }, input);
