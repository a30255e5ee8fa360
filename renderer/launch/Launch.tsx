import { X } from 'lucide-react';
import { argKey, type PlacedLaunch } from '../../shared/job/launches';
import type { KernelInfo } from '../../shared/kernel';
import { useJob } from '../job/store';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { Argument } from './Argument';
import { chooseKernel, editJob } from './document';
import { NotesAt } from './Notes';
import { Row } from './Section';
import { Dimensions, WorkSizes } from './WorkSizes';

export function LaunchSetup({ step, path }: PlacedLaunch) {
  const kernels = useJob((state) => state.kernels);
  const known = kernels.some(({ name }) => name === step.kernel);
  return (
    <>
      <Row label="Kernel">
        <Select
          className="mono"
          aria-label="Kernel"
          aria-invalid={!known && kernels.length > 0}
          value={step.kernel}
          onChange={({ target }) => chooseKernel(path, target.value)}
        >
          {!known && <option>{step.kernel}</option>}
          {kernels.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        <Dimensions step={step} path={path} />
        <NotesAt path={[...path, 'kernel']} />
      </Row>
      <WorkSizes step={step} path={path} />
      <NotesAt path={path} />
    </>
  );
}

/** Values that the job gives to arguments which the kernel does not have. */
function Strays({ step, path, kernel }: PlacedLaunch & { kernel: KernelInfo }) {
  const keys = Array.isArray(step.args) ? [...step.args.keys()] : Object.keys(step.args ?? {});
  const taken = kernel.args.map((arg) => argKey(step, kernel, arg));
  return keys
    .filter((key) => !taken.includes(key))
    .map((key) => {
      const name = typeof key === 'number' ? `number ${key + 1}` : key;
      return (
        <Row key={key}>
          <span className="launch-stray">
            {kernel.name} has no argument {name}.
          </span>
          <IconButton
            icon={X}
            label={`Remove argument ${name}`}
            onClick={() => editJob({ path: [...path, 'args', key] })}
          />
        </Row>
      );
    });
}

export function LaunchArguments({ step, path }: PlacedLaunch) {
  const kernels = useJob((state) => state.kernels);
  const kernel = kernels.find(({ name }) => name === step.kernel);
  if (!kernel) {
    return (
      <p className="muted">
        {kernels.length
          ? `The source has no kernel ${step.kernel}. Choose another above.`
          : 'The arguments appear once the source builds.'}
      </p>
    );
  }
  return (
    <>
      {!kernel.args.length && <p className="muted">{kernel.name} takes no arguments.</p>}
      {kernel.args.map((arg) => (
        <Argument
          key={arg.name}
          arg={arg}
          step={step}
          path={[...path, 'args', argKey(step, kernel, arg)]}
        />
      ))}
      <Strays step={step} path={path} kernel={kernel} />
      <NotesAt path={[...path, 'args']} />
    </>
  );
}
