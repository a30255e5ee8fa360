import { problem, ProblemError, type ProblemDetails } from '../problem';
import { ErrorCode, type ErrorName } from './error-codes';

/** The `code` and `name` of a problem. */
export const errorFields = (name: ErrorName) => ({ code: ErrorCode[name], name });

/** Refuses what the specification forbids, with the code that a conforming driver would return. */
export function violation(name: ErrorName, message: string, details?: ProblemDetails): never {
  throw new ProblemError([problem('launch', message, { ...errorFields(name), ...details })]);
}
