import * as z from 'zod';
import { command } from './commands';
import { initSchema } from './contents';
import { numeric, sizes, value } from './values';

const part = {
  offset: numeric.optional().describe('The first element of a range. 0 if absent.'),
  count: numeric.optional().describe('The number of elements in the range. The rest if absent.'),
  origin: sizes.optional().describe('The first element of a box, row-major like "shape".'),
  region: sizes.optional().describe('The size of the box, row-major. The rest if absent.'),
};
export type PartKeys = z.infer<z.ZodObject<typeof part>>;

const destination = {
  toOffset: numeric.optional().describe('Where in "to" the elements go, one after another.'),
  toOrigin: sizes.optional().describe('Where in "to" the box goes, row-major.'),
};

const blocking = z.boolean().optional().describe('The host waits until the transfer is done.');

export const TRANSFER_SCHEMAS = {
  write: z.strictObject({
    write: z.string().describe('The buffer or image to write from the host.'),
    ...part,
    data: initSchema.optional().describe('What to write, in place of a host copy.'),
    from: z.string().optional().describe('The buffer whose host copy is sent. Its own if absent.'),
    fromOffset: numeric.optional().describe('Where in "from" the elements lie, one after another.'),
    fromOrigin: sizes.optional().describe('Where in "from" the box lies, row-major.'),
    blocking,
    ...command,
  }),
  read: z.strictObject({
    read: z.string().describe('The buffer or image to read to the host.'),
    ...part,
    to: z.string().optional().describe('The buffer whose host copy takes it. Its own if absent.'),
    ...destination,
    blocking,
    ...command,
  }),
  copy: z.strictObject({
    copy: z.string().describe('The buffer or image to copy from, on the device.'),
    to: z.string().describe('The buffer or image to copy to.'),
    ...part,
    ...destination,
    ...command,
  }),
  fill: z.strictObject({
    fill: z.string().describe('The buffer or image to fill, on the device.'),
    value: value.describe('One element. For an image, the colour as a kernel would write it.'),
    ...part,
    ...command,
  }),
  map: z.strictObject({
    map: z.string().describe('The buffer or image to map. The host waits for it.'),
    access: z
      .enum(['read', 'write'])
      .optional()
      .describe('read (the default) updates the host copy; write sends the host copy or "data".'),
    ...part,
    data: initSchema.optional().describe('What to write, in place of the host copy.'),
    ...command,
  }),
  unmap: z.strictObject({
    unmap: z.string().describe('The mapped buffer or image to give back to the device.'),
    ...command,
  }),
  migrate: z.strictObject({
    migrate: z.array(z.string()).min(1).describe('The buffers and images to move.'),
    to: z.enum(['device', 'host']).optional().describe('Where to. The device if absent.'),
    ...command,
  }),
};
