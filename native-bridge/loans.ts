import { type Address, cl } from './api';
import { CL } from './constants';
import { OpenCLError } from './error';

// Host memory that a driver may still touch is on loan. It is held here, out of the garbage
// collector's reach, and its release is put off until the last loan ends.

interface Loan {
  borrowers: number;
  free?: () => void;
}

const FIRST_COLLECTION = 16;

const loans = new Map<object, Loan>();
/** By a retained event: what ends the loans that last until it is done. */
const pending = new Map<Address, (() => void)[]>();
let collectAt = FIRST_COLLECTION;

const status = new Int32Array(1);

export function statusOf(event: Address): number {
  cl.clGetEventInfo(event, CL.EVENT_COMMAND_EXECUTION_STATUS, status.byteLength, status, null);
  return status[0]!;
}

/** Gives the function that ends the loan. */
export function lend(memory: object): () => void {
  const loan = loans.get(memory) ?? { borrowers: 0 };
  loans.set(memory, loan);
  loan.borrowers++;
  return () => {
    if (--loan.borrowers) return;
    loans.delete(memory);
    loan.free?.();
  };
}

export function lendUntil(event: Address, ...memories: object[]): void {
  if (pending.size >= collectAt) collectLoans();
  cl.clRetainEvent(event);
  pending.set(event, memories.map(lend));
}

/** Frees the memory now or, if it is on loan, when it no longer is. */
export function afterLoans(memory: object, free: () => void): void {
  const loan = loans.get(memory);
  if (loan) loan.free = free;
  else free();
}

/** For an event that is known to be done. */
export function endLoans(event: Address): void {
  const ends = pending.get(event);
  if (!ends) return;
  pending.delete(event);
  for (const end of ends) end();
  cl.clReleaseEvent(event);
}

/** Ends the loans of every command that is done. */
export function collectLoans(): void {
  for (const event of pending.keys()) {
    try {
      if (statusOf(event) <= 0) endLoans(event);
    } catch (error) {
      // A driver that has faulted refuses every call, which is no news for this caller.
      if (!(error instanceof OpenCLError)) throw error;
    }
  }
  // Doubling keeps the cost for each transfer constant.
  collectAt = Math.max(FIRST_COLLECTION, 2 * pending.size);
}
