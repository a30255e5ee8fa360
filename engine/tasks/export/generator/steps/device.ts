import { scopeOf } from '../../../../../shared/expression/compile';
import type { StepOf } from '../../../../../shared/job/schema';
import { at } from '../../../../../shared/problem';
import { builtinType } from '../../../../../shared/types/builtin';
import { accessSuffixOf } from '../../../../../shared/types/image';
import { compileValue } from '../../../../types/encode';
import { COLOR_TYPES, patternOf } from '../../../../types/fill-pattern';
import type { Side } from '../language';
import type { Lines } from '../lines';
import type { JobBuffer } from '../program';
import { hostValueOf } from '../values';
import { alongX, rectOf, resolvePart, startOf, texts } from './parts';
import type { StepContext } from './run';

export function writeCopy(step: StepOf<'copy'>, context: StepContext): Lines {
  const { program, run, path } = context;
  const [source, target] = [program.buffer(step.copy), program.buffer(step.to)];
  const commands = program.callsFor(source);
  const { box, region, own, other } = resolvePart(step, source, context, {
    buffer: target,
    onDevice: true,
  });
  const { type } = source;
  const [from, to] = [source.memory.name, target.memory.name];
  const offsetOf = (side: Side) => program.bytes(startOf(program, side), type);
  const placeIn = ({ image }: JobBuffer, side: Side) =>
    image ? texts(side.origin) : offsetOf(side);
  return run.enqueue(step, path, (order) => {
    if (source.image || target.image) {
      return commands.copyImage(
        order,
        from,
        to,
        placeIn(source, own),
        placeIn(target, other),
        texts(region),
      );
    }
    if (!box)
      return commands.copyRange(
        order,
        from,
        to,
        [own, other].map(offsetOf),
        program.bytes(region[0], type),
      );
    return commands.copyRect(
      order,
      from,
      to,
      rectOf(program, own, type),
      rectOf(program, other, type),
      alongX(program, region, type),
    );
  });
}

/** Refuses, as a run would, a value that OpenCL can't fill with. */
function patternBytes(
  step: StepOf<'fill'>,
  { type }: JobBuffer,
  { bindings, path }: StepContext,
): number | undefined {
  const bytes = new Uint8Array(type.size);
  const scope = {
    ...scopeOf({}),
    value: (name: string) => bindings.value(name)?.first,
    element: () => () => 0,
  };
  const { length } = at([...path, 'value'], () => {
    compileValue(type, step.value, scope)(new DataView(bytes.buffer), 0);
    return patternOf(bytes, type);
  });
  return length < type.size ? length : undefined;
}

export function writeFill(step: StepOf<'fill'>, context: StepContext): Lines {
  const { program, run, bindings, path } = context;
  const buffer = program.buffer(step.fill);
  const commands = program.callsFor(buffer);
  const { memory, image } = buffer;
  const { own, region } = resolvePart(step, buffer, context);
  const type = image ? builtinType(COLOR_TYPES[accessSuffixOf(image.format.type)])! : buffer.type;
  const { before, hostValue } = hostValueOf(
    program,
    `${buffer.key}_pattern`,
    type,
    step.value,
    bindings,
  );
  const fill = run.enqueue(step, path, (order) =>
    image
      ? commands.fillImage(order, memory.name, hostValue, texts(own.origin), texts(region))
      : commands.fillBuffer(
          order,
          memory.name,
          hostValue,
          program.bytes(startOf(program, own), type),
          program.bytes(region[0], type),
          patternBytes(step, buffer, context),
        ),
  );
  return [...before, ...fill];
}

export function writeMigrate(step: StepOf<'migrate'>, { program, run, path }: StepContext): Lines {
  const memories = [...new Set(step.migrate)].map((key) => program.buffer(key).memory.name);
  return run.enqueue(step, path, (order) =>
    program.language.commands.migrate(order, memories, step.to === 'host'),
  );
}
