import { X } from 'lucide-react';
import { argKey, type PlacedLaunch } from '../../shared/job/launches';
import type { KernelInfo } from '../../shared/kernel';
import { useJob } from '../job/store';
import { IconButton } from '../ui/Button';
import { Argument } from './Argument';
import { NameChoice } from './Choice';
import { chooseKernel, editJob } from './document';
import { inferLaunchAt } from './inference';
import { NotesAt } from './Notes';
import { Row } from './Section';
import { Dimensions, WorkSizes } from './WorkSizes';

export function LaunchSetup({ step, path }: PlacedLaunch) {
  const choose = path[0] === 'steps' ? chooseKernel : inferLaunchAt;
  return (
    <>
      <Row label="Kernel">
        <NameChoice
          path={[...path, 'kernel']}
          label="Kernel"
          of="kernel"
          onValue={(name) => choose(path, String(name))}
        />
        <Dimensions step={step} path={path} />
      </Row>
      <WorkSizes step={step} path={path} />
      <NotesAt path={path} />
    </>
  );
}

/** Values that the job gives to arguments which the kernel does not have. */
function UnknownArguments({ step, path, kernel }: PlacedLaunch & { kernel: KernelInfo }) {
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
      <UnknownArguments step={step} path={path} kernel={kernel} />
      <NotesAt path={[...path, 'args']} />
    </>
  );
}
