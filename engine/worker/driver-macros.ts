import { NDRange } from '../../native-bridge';
import type { BuildRequest } from '../protocol/requests';
import { compile } from './compile';
import { runtimeFor } from './runtime';

const MOST_BYTES = 2 ** 16;

/** A kernel that writes a line for each name: `=` and its expansion, or nothing if it has none. */
const probeFor = (names: readonly string[]) => `
#define CLWB_QUOTED(...) #__VA_ARGS__
#define CLWB_TEXT(name) CLWB_QUOTED(name)
__constant char clwb_text[] = ""
${names.map((name) => `#ifdef ${name}\n"=" CLWB_TEXT(${name})\n#endif\n"\\n"`).join('\n')};
__kernel void clwb_macros(__global char *out) {
  for (int i = 0; i < sizeof clwb_text && i < ${MOST_BYTES}; i++) out[i] = clwb_text[i];
}`;

/** What the driver's compiler defines each name as, with these options. Nothing if it won't say. */
export function driverMacros({
  device,
  options,
  names,
}: Pick<BuildRequest, 'device'> & Record<'options' | 'names', readonly string[]>) {
  const runtime = runtimeFor(device);
  const compiled = compile(runtime, { text: probeFor(names), headers: {}, options });
  using program = compiled.program;
  if (compiled.failure) return undefined;
  const bytes = Buffer.alloc(MOST_BYTES);
  using kernel = program.createKernel('clwb_macros');
  using buffer = runtime.context.createBuffer(MOST_BYTES);
  kernel.setArg(0, buffer);
  runtime.queue.launch(kernel, new NDRange([1], [1])).release();
  runtime.queue.readBuffer(buffer, bytes, { blocking: true }).release();
  const lines = bytes.toString().split('\n');
  return Object.fromEntries(names.map((name, i) => [name, lines[i] ? lines[i].slice(1) : null]));
}
