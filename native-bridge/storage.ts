import { type Address, cl } from './api';
import { OpenCLError } from './error';
import { lend, lendUntil } from './loans';

/** Host memory that a memory object lives in, through `CL_MEM_USE_HOST_PTR`. */
export interface Storage {
  /** Gives the function to call when the memory object is released. */
  use(): () => void;
}

/** Keeps `memories` until all that the queue now holds is done. */
function lendToQueue(queue: Address, memories: object[]): void {
  if (!memories.length) return;
  const marker = new BigUint64Array(1);
  try {
    cl.clEnqueueMarkerWithWaitList(queue, 0, null, marker);
    lendUntil(marker[0]!, ...memories);
    cl.clReleaseEvent(marker[0]!);
  } catch (error) {
    // A queue that takes no marker has faulted, and will run nothing more.
    if (!(error instanceof OpenCLError)) throw error;
  }
}

/**
 * The storage of one context. A released memory object lives on in the driver while commands use
 * it, and any queue may hold such a command.
 */
export class Storages {
  private readonly queues = new Set<Address>();
  private readonly uses = new Set<{ readonly memory: object }>();

  /** Gives the function to call before the queue is released. */
  addQueue(queue: Address): () => void {
    this.queues.add(queue);
    return () => {
      this.queues.delete(queue);
      lendToQueue(
        queue,
        Array.from(this.uses, ({ memory }) => memory),
      );
    };
  }

  of(memory: object): Storage {
    return {
      use: () => {
        const use = { memory };
        const endLoan = lend(memory);
        this.uses.add(use);
        return () => {
          this.uses.delete(use);
          for (const queue of this.queues) lendToQueue(queue, [memory]);
          endLoan();
        };
      },
    };
  }
}
