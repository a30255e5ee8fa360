import {
  stepKind,
  type CommandKeys,
  type RepeatStep,
  type Step,
  type StepKind,
  type StepOf,
} from '../../../../../shared/job/schema';
import { withoutUpload } from '../../../../job/uses';
import { counter, variable, type Term } from '../expression/term';
import { binding, type Bindings } from '../expression/translate';
import { paragraphs, type Lines } from '../lines';
import type { Program } from '../program';
import { readScalar } from '../scalars';
import { parentOf } from '../views';
import { writeCopy, writeFill, writeMigrate } from './device';
import { writeLaunch } from './launch';
import { texts } from './parts';
import { inLoop, queueKeys, type Run, type StepContext } from './run';
import { transferWhole, writeMap, writeRead, writeUnmap, writeWrite } from './transfers';

/** Lets expressions read elements from the device. */
const withCurrent = (program: Program, outer: Bindings): Bindings => ({
  ...outer,
  element(key, index, parts) {
    const buffer = program.buffer(key);
    const { memory, type, typeName, image, shape } = buffer;
    const sizes = image && texts([shape.at(-1)!, shape.at(-2) ?? program.math.number(1)]);
    const read = program
      .callsFor(buffer)
      .peek('queue', memory.name, typeName, program.math.whole(index), sizes);
    return readScalar(program, read, type, program.math.number(0), parts);
  },
});

function writeRepeat(step: RepeatStep, context: StepContext): Lines {
  const { program, run, path } = context;
  const { statements } = program.language;
  const count = program.size(step.repeat, context.bindings);
  const wanted = step.as ?? 'iteration';
  const pass = counter(program.nameOnce(`counter ${path.length} ${wanted}`, wanted), count);
  const bindings = step.as ? binding(step.as, pass, context.bindings) : context.bindings;
  const body = writeSteps(step.steps, { ...context, bindings, path: [...path, 'steps'] });
  if (step.until === undefined) return statements.loop(pass.text, count, body);

  const done = program.math.truth(program.term(step.until, withCurrent(program, bindings)));
  const ordered = !program.plan.job.queues || done.constant || !step.until.includes('[');
  const test = [...(ordered ? [] : run.finishAll()), ...statements.breakIf(done)];
  return statements.loop(pass.text, count, paragraphs(body, test));
}

function writeOrder(
  kind: 'marker' | 'barrier',
  label: string | true,
  step: CommandKeys,
  { program, run, path }: StepContext,
): Lines {
  const { commands, statements } = program.language;
  return [
    ...(label === true ? [] : [statements.comment(label)]),
    ...run.enqueue(step, path, (order) => commands.synchronize(order, kind)),
  ];
}

type Writer<S> = (step: S, context: StepContext) => Lines;

const WRITERS: { [Kind in StepKind]: Writer<StepOf<Kind>> } = {
  kernel: writeLaunch,
  task: writeLaunch,
  repeat: writeRepeat,
  write: writeWrite,
  read: writeRead,
  copy: writeCopy,
  fill: writeFill,
  map: writeMap,
  unmap: writeUnmap,
  migrate: writeMigrate,
  marker: (step, context) => writeOrder('marker', step.marker, step, context),
  barrier: (step, context) => writeOrder('barrier', step.barrier, step, context),
  swap: ({ swap: [a, b] }, { program }) => [
    program
      .callsFor(program.buffer(a))
      .swap(program.buffer(a).memory.name, program.buffer(b).memory.name),
  ],
  userEvent: ({ userEvent }, { program, run, path }) =>
    program.language.objects.userEvent(run.eventOf(userEvent)!, inLoop(path)),
  complete: ({ complete }, { program, run }) => [
    program.language.objects.complete(run.events.get(complete)!.name),
  ],
  wait({ wait }, { program, run, path }) {
    const { after, unsure } = run.awaited(wait, path);
    return after.length
      ? [...run.flush(queueKeys(program)), ...program.language.objects.wait(after, unsure)]
      : [];
  },
  finish: ({ finish }, { run }) => (finish === true ? run.finishAll() : [run.finish(finish)]),
};

/** The elements that a step's numbers use are read first, each once. */
function writeStep(step: Step, context: StepContext): Lines {
  const { program, run } = context;
  const current = withCurrent(program, context.bindings);
  const reads = new Map<string, Term>();
  const element: Bindings['element'] = (key, ...place) => {
    const term = current.element!(key, ...place);
    if (!reads.has(term.text))
      reads.set(term.text, variable(program.names.claim(`${key}_now`), term));
    return reads.get(term.text)!;
  };
  const lines = (WRITERS[stepKind(step)] as Writer<Step>)(step, {
    ...context,
    bindings: { ...context.bindings, element },
  });
  return [
    ...(reads.size && program.plan.job.queues ? run.finishAll() : []),
    ...Array.from(reads, ([text, { text: name, kind }]) =>
      program.language.statements.constant(name, { kind, text }),
    ),
    ...lines,
  ];
}

function writeSteps(steps: readonly Step[], context: StepContext): Lines {
  const blocks = steps.map((step, index) =>
    writeStep(step, { ...context, path: [...context.path, index] }),
  );
  return blocks.flatMap((block, i) =>
    i && block.length + blocks[i - 1]!.length > 2 ? ['', ...block] : block,
  );
}

function timedRuns(program: Program, once: Lines): Lines {
  const { statements } = program.language;
  const run = program.names.claim('run');
  const count = variable('settings.runs', program.math.number(1));
  return [
    statements.comment('Once, unless the kernels are to be timed.'),
    ...statements.loop(run, count, [...once, statements.call('collect_times', run)]),
    statements.call('print_times'),
  ];
}

/** Gives the device the initial contents, does the steps, and reads back what they changed. */
export function writeRun(program: Program, run: Run): Lines {
  const { statements, objects } = program.language;
  const context = { program, run, bindings: program.params, path: ['steps'] };
  const skipped = withoutUpload({ ...program.plan.job, steps: [...run.steps] });
  const buffers = [...program.buffers.values()];
  const resultOf = (key: string) => ({ ...program.buffer(key), name: run.results.get(key)! });
  const events = [...run.events.values()].map(({ name }) => name);
  const titled = (title: string, lines: Lines) =>
    lines.length ? [statements.comment(title), ...lines] : [];

  const uploads = buffers.flatMap((buffer) =>
    skipped.has(buffer.key) || parentOf(program, buffer)
      ? []
      : transferWhole('write', buffer, buffer.name, context),
  );
  const copies = [...run.received].map((key) =>
    statements.duplicate(resultOf(key), program.buffer(key).name),
  );
  const steps = writeSteps(run.steps, context);
  const downloads = [...run.downloaded].flatMap((key) => [
    ...(run.received.has(key) ? [] : [statements.allocate(resultOf(key))]),
    ...transferWhole('read', program.buffer(key), run.results.get(key)!, context),
  ]);
  // A blocking write may return before it is done, which only the same in-order queue can ignore.
  const settle = uploads.length && program.plan.job.queues ? [objects.finish('queue')] : [];
  const again = run.timed
    ? [...run.received].map((key) => statements.restore(resultOf(key), program.buffer(key).name))
    : [];
  const once = paragraphs(
    titled('Send the initial contents to the device.', [...again, ...uploads, ...settle]),
    titled('The steps.', paragraphs(events.map(objects.event), steps)),
    [...run.finishAll(), ...events.flatMap((name) => objects.release('Event', name))],
  );
  return paragraphs(
    titled('What the steps read goes into copies of the initial contents.', copies),
    run.timed ? timedRuns(program, once) : once,
    titled('Read back what the steps changed.', downloads),
  );
}
