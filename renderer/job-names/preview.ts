import { ProblemError } from '../../shared/problem';

export interface Preview {
  /** What the field comes to. */
  readonly hint?: string;
  readonly error?: string;
}

/** Runs `describe`, and turns a problem that it throws into the field's error. */
export function preview(describe: () => string | undefined): Preview {
  try {
    return { hint: describe() };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { error: error.message };
  }
}
