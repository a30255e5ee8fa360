import { CHANNEL_ORDERS, CHANNEL_TYPES } from '../../../../../shared/image-format';
import { IMAGE_AXES } from '../../../../../shared/types/image';
import type { Term } from '../expression/term';
import type { Objects } from '../language';
import { indent, type Lines } from '../lines';
import { checked, withWaitList } from './commands';
import { string } from './statements';

const DESCRIPTOR_FIELDS = {
  width: 'width',
  height: 'height',
  depth: 'depth',
  layers: 'array_size',
};
/** OpenCL 1.2's header has no name for these. */
const LATER = /^(s[A-Z]|ABGR|DEPTH|UNORM_INT24|UNORM_INT_101010_2)/;
const NUMBER_ROOM = 24;

const constantOf = (name: string, value: number) =>
  LATER.test(name) ? `0x${value.toString(16)} /* CL_${name} */` : `CL_${name}`;

function writeDefines(name: string, defines: readonly (readonly (string | Term)[])[]): Lines {
  const terms = defines.flat().filter((piece) => typeof piece !== 'string');
  const format = (piece: string | Term) => {
    if (typeof piece !== 'string') return piece.kind === 'real' ? '%.17g' : '%lld';
    return terms.length ? piece.replaceAll('%', '%%') : piece;
  };
  const lines = defines.map((pieces) => `${pieces.map(format).join('')}\n`);
  const literals = indent(lines.map(string));
  const last = literals.pop();
  if (!terms.length)
    return last
      ? [`const char *${name} =`, ...literals, `${last};`]
      : [`const char *${name} = "";`];
  const room = new TextEncoder().encode(lines.join('')).length + NUMBER_ROOM * terms.length;
  const values = terms.map(({ text, narrow }) => (narrow ? `(long long)(${text})` : text));
  return [
    `char ${name}[${room}];`,
    `snprintf(${name}, sizeof ${name},`,
    ...literals,
    `${last},`,
    `    ${values.join(', ')});`,
  ];
}

export const objects: Objects = {
  context: (device, file) => [
    'read_settings(argc, argv);',
    '',
    '// Build the kernels for the device that the command line names, else the one of the export.',
    `enter_folder(argv[0], ${string(file)});`,
    `cl_device_id device = choose_device(settings.device, ${string(device)});`,
    'cl_context context = create_context(device);',
  ],
  program: (name, { macros, sources, options, variables: [defines, paths] }, how) => [
    ...writeDefines(defines!, macros),
    `const char *${paths}[] = {${sources.map(string).join(', ')}, NULL};`,
    `cl_program ${name} = ${how}_program(context, device, ${defines}, ${paths}, ${string(options.join(' '))});`,
  ],
  link: (name, units, options) =>
    `cl_program ${name} = link_program(context, device, ${units.length}, (cl_program[]){${units.join(', ')}}, ${string(options.join(' '))});`,
  load: (name, file, spirv, options) =>
    `cl_program ${name} = load_${spirv ? 'spirv' : 'binary'}(context, device, ${string(file)}, ${string(options.join(' '))});`,
  queue: (name, outOfOrder) =>
    `cl_command_queue ${name} = create_${outOfOrder ? 'out_of_order_queue(context, device)' : 'queue(context, device, 0)'};`,
  kernel: (name, program, kernel) =>
    `cl_kernel ${name} = create_kernel(${program}, ${string(kernel)});`,
  sampler: (name, { normalized, addressing, filter }) =>
    `cl_sampler ${name} = create_sampler(context, CL_${String(normalized).toUpperCase()}, CL_ADDRESS_${addressing.toUpperCase()}, CL_FILTER_${filter.toUpperCase()});`,
  buffer: (name, bytes) => `cl_mem ${name} = create_buffer(context, ${bytes});`,
  subBuffer: (name, parent, part) =>
    `cl_mem ${name} = ${part ? `create_sub_buffer(${parent}, ${part.offset}, ${part.bytes})` : `retained(${parent})`};`,
  image(name, { type, format }, sizes, readOnly, { buffer, array, pitches = [] } = {}) {
    const fields = [
      `.image_type = CL_MEM_OBJECT_${type.toUpperCase()}`,
      ...[...IMAGE_AXES[type]]
        .reverse()
        .map((axis, i) => `.image_${DESCRIPTOR_FIELDS[axis]} = ${sizes[i]}`),
      ...['row', 'slice'].flatMap((axis, i) =>
        pitches[i] ? `.image_${axis}_pitch = ${pitches[i]}` : [],
      ),
      ...(buffer ? [`.buffer = ${buffer}`] : []),
    ];
    const channels = [
      constantOf(format.order, CHANNEL_ORDERS[format.order]),
      constantOf(format.type, CHANNEL_TYPES[format.type]),
    ];
    const flags = readOnly ? 'CL_MEM_READ_ONLY' : 'CL_MEM_READ_WRITE';
    return [
      `cl_mem ${name} = create_image(context, ${flags}${array ? ' | CL_MEM_USE_HOST_PTR' : ''}, ${channels.join(', ')}, (cl_image_desc){${fields.join(', ')}}, ${array ?? 'NULL'});`,
    ];
  },
  event: (name) => `cl_event ${name} = NULL;`,
  userEvent: (name, again) => [
    ...(again ? [`release_event(${name});`] : []),
    `${name} = create_user_event(context);`,
  ],
  complete: (name) => checked('clSetUserEventStatus', name, 'CL_COMPLETE'),
  wait: (events, unsure) =>
    withWaitList(events, unsure, (list) =>
      unsure
        ? ['if (wait_count) {', `    ${checked('clWaitForEvents', 'wait_count', 'wait_list')}`, '}']
        : [checked('clWaitForEvents', ...list)],
    ),
  flush: (queue) => checked('clFlush', queue),
  finish: (queue) => checked('clFinish', queue),
  swap: (a, b) => `swap(&${a}, &${b});`,
  peek: (queue, memory, typeName, index, sizes) =>
    `((${typeName} *)peek${sizes ? '_pixel' : ''}(${[queue, memory, index.text, ...(sizes ?? [`sizeof(${typeName})`]), `(${typeName}[1]){0}`].join(', ')}))`,
  release: (kind, name) => [
    kind === 'Event' ? `release_event(${name});` : checked(`clRelease${kind}`, name),
  ],
};
