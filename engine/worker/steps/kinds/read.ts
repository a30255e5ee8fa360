import { hostTransfer } from '../host-transfer';
import { slotAt, compilePart, compileTransfers } from '../parts';
import type { StepCompiler } from '../step';

export const compileRead: StepCompiler<'read'> = (step, context) => {
  const slot = slotAt('read', step.read, context);
  const to = slotAt('to', step.to ?? step.read, context);
  const part = compilePart(step, slot, context, { slot: to, prefix: 'to' });
  const issue = compileTransfers(step, slot, context);
  to.received = true;
  return () => {
    const transfer = part();
    const host = context.execution.buffers.hostCopy(to);
    issue(transfer, hostTransfer('read', slot, host, transfer, step.blocking, context));
  };
};
