import { CHANNEL_ORDERS } from '../../../../../shared/image-format';
import type { Term } from '../expression/term';
import type { Objects } from '../language';
import { indent } from '../lines';
import { eventList, tuple } from './commands';
import { string } from './types';

/** PyOpenCL has no name for these. */
const UNNAMED_ORDERS = /^(ARGB|DEPTH)/;

function defineLine(pieces: readonly (string | Term)[]): string {
  if (pieces.every((piece) => typeof piece === 'string')) return string(`${pieces.join('')}\n`);
  const text = pieces.map((piece) =>
    typeof piece === 'string'
      ? string(piece).slice(1, -1).replace(/[{}]/g, '$&$&')
      : `{${piece.text}${piece.kind === 'real' ? ':.17g' : ''}}`,
  );
  return `f"${text.join('')}\\n"`;
}

export const objects: Objects = {
  program: ({ device, sources, options }, defines) => [
    '# Build the kernels for the device that the command line names, else the one of the export.',
    'os.chdir(os.path.dirname(os.path.abspath(__file__)))',
    `device = choose_device(sys.argv[1] if sys.argv[1:] else "", ${string(device.name)})`,
    'context = cl.Context([device])',
    ...(defines.length
      ? ['defines = (', ...indent(defines.map(defineLine)), ')']
      : ['defines = ""']),
    `program = build_program(context, defines, [${sources.map(string).join(', ')}], [${options.map(string).join(', ')}])`,
  ],
  queue: (name, outOfOrder) =>
    `${name} = ${outOfOrder ? 'create_out_of_order_queue(context, device)' : 'cl.CommandQueue(context)'}`,
  kernel: (name, kernel) =>
    `${name} = ${/\W/.test(kernel) ? 'create_kernel' : 'cl.Kernel'}(program, ${string(kernel)})`,
  sampler: (name, { normalized, addressing, filter }) =>
    `${name} = cl.Sampler(context, ${normalized ? 'True' : 'False'}, cl.addressing_mode.${addressing.toUpperCase()}, cl.filter_mode.${filter.toUpperCase()})`,
  buffer: (name, bytes) => `${name} = cl.Buffer(context, cl.mem_flags.READ_WRITE, ${bytes})`,
  image(name, { type, format }, sizes, readOnly, buffer) {
    const order = UNNAMED_ORDERS.test(format.order)
      ? `0x${CHANNEL_ORDERS[format.order].toString(16)}`
      : `cl.channel_order.${format.order}`;
    const args = [
      `cl.mem_flags.${readOnly ? 'READ_ONLY' : 'READ_WRITE'}`,
      `cl.ImageFormat(${order}, cl.channel_type.${format.type})`,
      tuple(sizes),
      ...(type.endsWith('array') ? ['is_array=True'] : []),
      ...(buffer ? [`buffer=${buffer}`] : []),
    ];
    return [
      `${name} = create_image${type.startsWith('image1d') ? '_1d' : ''}(context, ${args.join(', ')})`,
    ];
  },
  event: (name) => `${name} = None`,
  userEvent: (name) => [`${name} = cl.UserEvent(context)`],
  complete: (name) => `${name}.set_status(cl.command_execution_status.COMPLETE)`,
  wait: (events, unsure) =>
    unsure
      ? [`for awaited in ${eventList(events, true)}:`, '    awaited.wait()']
      : [`cl.wait_for_events(${eventList(events)})`],
  flush: (queue) => `${queue}.flush()`,
  finish: (queue) => `${queue}.finish()`,
  swap: (a, b) => `${a}, ${b} = ${b}, ${a}`,
  peek: (queue, memory, typeName, index, sizes) =>
    `peek${sizes ? '_pixel' : ''}(${[queue, memory, index.text, ...(sizes ?? []), typeName].join(', ')})`,
  release: () => [],
};
