import { fail, ProblemError } from '../../shared/problem';

export interface Preview {
  /** What the field comes to. */
  readonly hint?: string;
  readonly error?: string;
}

const NOT_YET = 'It is known only later.';

/** For a value that a run or a data file will give. It previews as nothing, and is no error. */
export const notYet = (): never => fail('input', NOT_YET);

/** Runs `describe`, and turns a problem that it throws into the field's error. */
export function preview(describe: () => string | undefined): Preview {
  try {
    return { hint: describe() };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return error.message === NOT_YET ? {} : { error: error.message };
  }
}
