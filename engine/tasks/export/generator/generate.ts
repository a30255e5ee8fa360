import type { DataFile, ExportPlan, Target } from '../../../../shared/export';
import { kernelOf, type Step } from '../../../../shared/job/schema';
import { writeInitials, writeMemory } from './buffers';
import { C } from './c/language';
import { writeChecks, writeDumps, writePreviews } from './checks';
import type { Language } from './language';
import { paragraphs, usedFrom, wrap, type Lines } from './lines';
import { Program } from './program';
import { writePrograms } from './programs';
import { PYTHON } from './python/language';
import { queueKeys, queueName, Run } from './steps/run';
import { writeRun } from './steps/write';

const LANGUAGES: Readonly<Record<Target, Language>> = { c: C, python: PYTHON };

const launching = (kernel: string, steps: readonly Step[]): Step[] =>
  steps.flatMap((step): Step[] => {
    if ('steps' in step) return [{ ...step, steps: launching(kernel, step.steps) }];
    const launched = kernelOf(step) ?? kernel;
    return launched === kernel ? [step] : [];
  });

/** The text of a host program that does what the job does, and the data files that it reads. */
export function generateProgram(
  given: ExportPlan,
  target: Target,
): { text: string; dataFiles: readonly DataFile[] } {
  const { kernel, job } = given;
  // One kernel of a job can't be held to what the whole job should give.
  const plan = kernel
    ? { ...given, job: { ...job, steps: launching(kernel, job.steps), expect: undefined } }
    : given;
  const language = LANGUAGES[target];
  const { statements, objects, comment, library } = language;
  const program = new Program(plan, language);
  const titled = (title: string, lines: Lines) =>
    lines.length ? [statements.comment(title), ...lines] : [];

  const programs = writePrograms(program);
  const initials = writeInitials(program);
  const memory = writeMemory(program);
  const run = new Run(program, plan.job.steps, 'result');
  const steps = writeRun(program, run);
  const previews = writePreviews(program, run);
  const checks = writeChecks(program, run);

  const queues = queueKeys(program).map((key) => ({ key, name: queueName(program, key) }));
  const made = [...program.objects.values()];
  const arrays = [
    ...[...program.buffers.values()].map(({ name }) => name),
    ...run.results.values(),
    ...checks.arrays,
  ];
  const body = paragraphs(
    programs.create,
    [
      ...made.map(({ create }) => create),
      ...queues.map(({ key, name }) => objects.queue(name, !!job.queues?.[key]?.outOfOrder)),
    ],
    initials,
    titled('The same on the device.', memory.create),
    steps,
    writeDumps(program, run),
    previews,
    checks.lines,
    [
      ...arrays.flatMap(statements.free),
      ...memory.release,
      ...made.flatMap(({ release }) => release),
      ...queues.flatMap(({ name }) => objects.release('CommandQueue', name)),
      ...programs.release,
    ],
  );
  const main = paragraphs(
    titled("The job's params, and what follows from them.", program.constantsFor(body)),
    body,
  );
  const lines = language.file(
    plan,
    usedFrom(library, main, comment),
    program.typeDeclarations,
    main,
  );
  return {
    text: `${lines.flatMap((line) => wrap(line, comment)).join('\n')}\n`,
    dataFiles: program.dataFiles,
  };
}
