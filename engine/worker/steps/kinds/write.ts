import { fail } from '../../../../shared/problem';
import { packedSide } from '../../../job/transfer';
import { hostTransfer } from '../host-transfer';
import { slotAt, compilePart, compileTransfers } from '../parts';
import { compileData } from '../staging';
import type { StepCompiler } from '../step';

export const compileWrite: StepCompiler<'write'> = (step, context) => {
  const extra = (['from', 'fromOffset', 'fromOrigin'] as const).find((key) => key in step);
  if (step.data && extra) {
    fail('input', `A write takes "data" or "${extra}", not both.`, {
      path: [...context.path, extra],
    });
  }
  const slot = slotAt('write', step.write, context);
  const from = slotAt('from', step.from ?? step.write, context);
  const part = compilePart(step, slot, context, { slot: from, prefix: 'from' });
  const stageFor = step.data && compileData(step.data, slot, part, context);
  const issue = compileTransfers(step, slot, context);
  slot[step.data || extra ? 'output' : 'sent'] = true;
  return () => {
    const transfer = part();
    const stage = stageFor?.(transfer);
    const host = stage?.memory ?? context.execution.buffers.hostCopy(from);
    const other = stage ? packedSide(transfer.region) : transfer.other;
    const enqueue = hostTransfer(
      'write',
      slot,
      host,
      { ...transfer, other },
      step.blocking,
      context,
    );
    const recorded = issue(transfer, enqueue);
    if (stage) stage.user = recorded;
  };
};
