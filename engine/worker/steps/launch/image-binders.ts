import { CL, type Device } from '../../../../native-bridge';
import { samplerSchema } from '../../../../shared/job/schema';
import type { KernelArg } from '../../../../shared/kernel';
import { violation } from '../../../../shared/opencl/violation';
import { fail, problem, type Fix, type Problem } from '../../../../shared/problem';
import { channelFor, IMAGE_AXES, imageKindOf, suitsChannel } from '../../../../shared/types/image';
import type { Slot } from '../../job/buffer';
import { imageFlags } from '../../job/image';
import { named, shown, slotFor, type Binder } from './binder';

function refuseKind(arg: KernelArg, { name, image, shape, path }: Slot): never {
  const kind = imageKindOf(arg.type)!;
  const axes = IMAGE_AXES[kind];
  const fix: Fix = {
    title: `Make ${name} an ${kind}`,
    job: [
      image
        ? { path: [...path, 'image', 'kind'], value: kind }
        : { path: [...path, 'image'], value: { kind } },
    ],
  };
  return violation(
    'CL_INVALID_MEM_OBJECT',
    `${named(arg)} is given ${name}, which is ${image ? `an ${image.type}` : 'a plain buffer'}. ` +
      `It needs "image": { "kind": "${kind}" } and the shape [${axes.join(', ')}].`,
    { fixes: axes.length === shape.length ? [fix] : undefined },
  );
}

/** The wrong function for a format is no error to any driver: it just gives wrong pixels. */
function wrongFunction(arg: KernelArg, { name, image, path }: Slot): Problem | undefined {
  const { type } = image!.format;
  const suffix = arg.imageSuffix;
  if (!suffix || suitsChannel(suffix, type)) return undefined;
  const used = `${arg.access === 'write' ? 'write' : 'read'}_image${suffix}`;
  const value = channelFor(suffix, type);
  const job = [{ path: [...path, 'image', 'channel'], value }];
  return problem(
    'launch',
    `${named(arg)} is used with ${used}, whose result is undefined on ${name}, an image of ${type}.`,
    {
      severity: 'warning',
      manual: 'types.md#images',
      fixes: value && [{ title: `Make ${name} ${value}`, job }],
    },
  );
}

/** PoCL 3.1 knows these types by name alone. Under another it reads nonsense, or crashes. */
function refuseAliasOnPocl(arg: KernelArg, { platform, driverVersion }: Device): void {
  if (!arg.alias || !platform.startsWith('Portable') || parseInt(driverVersion) > 3) return;
  fail(
    'launch',
    `${named(arg)} is declared through the typedef ${arg.alias}, which this version of PoCL mishandles. Write ${arg.type} itself, or use a #define.`,
    { manual: 'types.md#samplers' },
  );
}

export const bindImage: Binder = (arg, value, context) => {
  const { execution, path } = context;
  const { runtime } = execution.built;
  refuseAliasOnPocl(arg, runtime.device);
  const slot = slotFor(arg, value, context);
  const { image } = slot;
  if (!image || image.type !== imageKindOf(arg.type)) return refuseKind(arg, slot);
  if (arg.access !== 'read' && imageFlags(runtime, image) === CL.MEM_READ_ONLY) {
    const { order, type } = image.format;
    const message = `${named(arg)} is written to, but ${runtime.device.name} can only read images of ${order} ${type}.`;
    violation('CL_INVALID_ARG_VALUE', message);
  }
  const warning = wrongFunction(arg, slot);
  if (warning) execution.warnings.push({ ...warning, path });
  slot.output ||= arg.access !== 'read';
  return Object.assign(() => slot.memory!, { slot });
};

export const bindSampler: Binder = (arg, value, { execution, path }) => {
  refuseAliasOnPocl(arg, execution.built.runtime.device);
  const { data: spec, error } = samplerSchema.safeParse(value);
  if (!spec) {
    const { addressing, filter } = samplerSchema.shape;
    const [modes, filters] = [addressing, filter].map((key) => key.unwrap().options.join(', '));
    return violation(
      'CL_INVALID_SAMPLER',
      `${named(arg)} takes an object with "normalized" (true, false), "addressing" (${modes}) ` +
        `and "filter" (${filters}), not ${shown(value)}.`,
      { path: [...path, ...error.issues[0]!.path.map(String)] },
    );
  }
  if (spec.addressing?.endsWith('repeat') && !spec.normalized) {
    const job = [{ path: [...path, 'normalized'], value: true }];
    violation(
      'CL_INVALID_VALUE',
      `${named(arg)}: the addressing "${spec.addressing}" works only with "normalized": true.`,
      { fixes: [{ title: 'Use normalized coordinates', job }] },
    );
  }
  const sampler = execution.resources.own(execution.built.runtime.context.createSampler(spec));
  return () => sampler;
};
