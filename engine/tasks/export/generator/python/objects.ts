import { CHANNEL_ORDERS } from '../../../../../shared/image-format';
import type { Term } from '../expression/term';
import type { Objects } from '../language';
import { indent } from '../lines';
import { eventList, tuple } from './commands';
import { string } from './types';

/** PyOpenCL has no name for these. */
const UNNAMED_ORDERS = /^(ARGB|DEPTH)/;

const strings = (texts: readonly string[]) => `[${texts.map(string).join(', ')}]`;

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
  context: (device) => [
    'read_settings()',
    '',
    '# Build the kernels for the device that the command line names, else the one of the export.',
    'os.chdir(os.path.dirname(os.path.abspath(__file__)))',
    `device = choose_device(settings.device, ${string(device)})`,
    'context = cl.Context([device])',
  ],
  program: (name, { macros, sources, options, variables: [defines] }, how) => [
    ...(macros.length
      ? [`${defines} = (`, ...indent(macros.map(defineLine)), ')']
      : [`${defines} = ""`]),
    `${name} = ${how}_program(context, ${defines}, ${strings(sources)}, ${strings(options)})`,
  ],
  link: (name, units, options) =>
    `${name} = cl.link_program(context, [${units.join(', ')}], ${strings(options)})`,
  load: (name, file, spirv, options) =>
    `${name} = load_${spirv ? 'spirv' : 'binary'}(context, ${string(file)}, ${strings(options)})`,
  queue: (name, outOfOrder) =>
    `${name} = ${outOfOrder ? 'create_out_of_order_queue(context, device)' : 'create_queue(context)'}`,
  kernel: (name, program, kernel) =>
    `${name} = ${/\W/.test(kernel) ? 'create_kernel' : 'cl.Kernel'}(${program}, ${string(kernel)})`,
  sampler: (name, { normalized, addressing, filter }) =>
    `${name} = cl.Sampler(context, ${normalized ? 'True' : 'False'}, cl.addressing_mode.${addressing.toUpperCase()}, cl.filter_mode.${filter.toUpperCase()})`,
  buffer: (name, bytes) => `${name} = cl.Buffer(context, cl.mem_flags.READ_WRITE, ${bytes})`,
  subBuffer: (name, parent, part) =>
    `${name} = ${parent}${part ? `.get_sub_region(${part.offset}, ${part.bytes})` : ''}`,
  image(name, { type, format }, sizes, readOnly, { buffer, array, pitches } = {}) {
    const order = UNNAMED_ORDERS.test(format.order)
      ? `0x${CHANNEL_ORDERS[format.order].toString(16)}`
      : `cl.channel_order.${format.order}`;
    const form = type.startsWith('image1d') ? '_1d' : buffer ? '_in_buffer' : '';
    const args = [
      `cl.mem_flags.${readOnly ? 'READ_ONLY' : 'READ_WRITE'}${array ? ' | cl.mem_flags.USE_HOST_PTR' : ''}`,
      `cl.ImageFormat(${order}, cl.channel_type.${format.type})`,
      tuple(sizes),
      ...(type.endsWith('array') ? ['is_array=True'] : []),
      ...(pitches ? [`pitches=${tuple(pitches.flatMap((pitch) => pitch ?? []))}`] : []),
      ...(array ? [`hostbuf=${array}`] : []),
      ...(buffer ? [`buffer=${buffer}`] : []),
    ];
    return [`${name} = create_image${form}(context, ${args.join(', ')})`];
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
