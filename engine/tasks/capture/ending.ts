import type { CaptureRequest } from '../../../shared/capture/model';
import { formatBytes, formatCount, plural } from '../../../shared/format';
import { LIMITS } from '../../../shared/limits';
import { problem, type Problem, type ProblemKind } from '../../../shared/problem';
import { listOf } from '../../../shared/text/quote';
import { didYouMean } from '../../../shared/text/suggest';
import type { Exit } from './application';
import type { Digest } from './log/model';

const warning = (kind: ProblemKind, message: string, ...hints: string[]) =>
  problem(kind, message, { severity: 'warning', hints });

/** What was under way, and how to get a job of it. */
function underWay({ unfinished: { calls, launches, launchCount }, chosen }: Digest) {
  const named = launches.map(({ name, number }) => `launch ${number} of ${name}`);
  if (launchCount > named.length) named.push(`${formatCount(launchCount - named.length)} more`);
  const text = [
    calls.length ? ` It was in ${listOf([...new Set(calls)], 'and')}.` : '',
    launchCount ? ` Not seen to end: ${listOf(named, 'and')}.` : '',
  ].join('');
  const [first] = launches;
  const hasJob = chosen.some(
    ({ kernel, number }) => kernel.name === first?.name && number === first.number,
  );
  const hint = hasJob
    ? `The job of that launch has its data as it was before. "clwb check" on it looks for the cause.`
    : `For a job of that launch, capture again with --kernel ${first?.name} --launch ${first?.number}.`;
  return { text, hints: first ? [hint] : [] };
}

/** How the application ended, if not well. */
export function exitProblems(
  exit: Exit,
  digest: Digest,
  request: CaptureRequest,
  whole: boolean,
): Problem[] {
  const { exitCode, signal, endedBy } = exit;
  // Once the recording has ended, everything looks unfinished.
  const { text, hints } = whole ? underWay(digest) : { text: '', hints: [] };
  if (endedBy === 'stop') return [];
  if (endedBy)
    return [problem('timeout', `The application was ended after ${request.timeout} s.${text}`)];
  if (signal)
    return [problem('crash', `The application was ended by ${signal}.${text}`, { signal, hints })];
  if (exitCode)
    return [problem('crash', `The application exited with status ${exitCode}.${text}`, { hints })];
  return text ? [warning('launch', `A process ended before its work did.${text}`)] : [];
}

export function recordingProblems(
  ended: string | undefined,
  { limit = LIMITS.captureBytes }: CaptureRequest,
): Problem[] {
  const rest = 'The application went on, and what it did from then on is missing.';
  const less = '--kernel and --no-data record less.';
  if (ended === 'limit')
    return [
      warning(
        'input',
        `The recording reached its size limit of ${formatBytes(limit)}, and ended. ${rest}`,
        `--limit raises it. ${less}`,
      ),
    ];
  if (ended === 'disk')
    return [
      warning(
        'input',
        `The disk is full, or its files may grow no larger, so the recording ended. ${rest}`,
        `Give --out a folder on another disk. ${less}`,
      ),
    ];
  return [];
}

export const noCallProblem = ({ command }: CaptureRequest): Problem =>
  problem('opencl', `${command[0]} made no OpenCL call that could be seen.`, {
    hints: [
      'It may use OpenCL only when told to, by an option or a setting. OpenCV needs cv::UMat, and on a CPU OPENCV_OPENCL_DEVICE=:CPU:.',
      'It may have handed the work to a copy that was running already, or to a service. Capture that process from its start.',
      'The library does not get through sudo, a container, Flatpak or a cleared environment, or into a 32-bit or setuid program. Run clwb inside those.',
    ],
  });

/** Why there are fewer jobs, or poorer ones, than the user will expect. */
export function choiceProblems(
  digest: Digest,
  { kernel, launch, fromSource }: CaptureRequest,
): Problem[] {
  const { kernels, chosen, builds, extensions, leftOut } = digest;
  const problems: Problem[] = [];
  const names = kernels.map(({ name }) => name);
  const wanted = kernels.filter(({ name }) => (kernel ?? name) === name);
  if (!kernels.length) {
    const refused = fromSource
      ? ['It may have no source to fall back on. Try without --from-source.']
      : [];
    const hint =
      'It may have found no device that it accepts, and used its own code. OpenCV takes a CPU only with OPENCV_OPENCL_DEVICE=:CPU:.';
    problems.push(
      warning('launch', 'The application called OpenCL, but launched no kernel.', ...refused, hint),
    );
  } else if (!wanted.length) {
    const help = didYouMean(kernel!, names) || ` It launched: ${names.slice(0, 20).join(', ')}.`;
    problems.push(warning('input', `The application launched no kernel named ${kernel}.${help}`));
  } else if (launch && wanted.every(({ launches }) => launches < launch)) {
    const most = Math.max(...wanted.map(({ launches }) => launches));
    problems.push(
      warning(
        'input',
        `There was no launch ${launch}: ${kernel ? `${kernel} had` : 'no kernel had more than'} ${plural(most, 'launch', 'launches')}.`,
      ),
    );
  }

  const bare = chosen.filter(({ kernel }) => builds[kernel.build]!.binary);
  for (const il of [false, true]) {
    const of = listOf(
      [
        ...new Set(
          bare
            .filter(({ kernel }) => builds[kernel.build]!.binary!.il === il)
            .map(({ kernel }) => kernel.name),
        ),
      ],
      'and',
    );
    if (of && il)
      problems.push(
        warning(
          'build',
          `There is no source of ${of}: the application gave the driver SPIR-V.`,
          'A job runs that, but it can be neither edited nor checked. Put the source that it was compiled from in place of the job\'s "binary".',
        ),
      );
    if (of && !il)
      problems.push(
        warning(
          'build',
          `There is no source of ${of}: the application loaded a binary, most likely from a cache that an earlier start filled.`,
          'Empty that cache, or capture with --from-source. That refuses binaries, and most applications then build from their sources.',
        ),
      );
  }
  const unseen = extensions.filter((name) => /^clEnqueue/.test(name));
  if (unseen.length)
    problems.push(
      warning(
        'opencl',
        `The application asked for ${listOf(unseen, 'and')}. Commands of extensions are not recorded.`,
      ),
    );
  if (leftOut)
    problems.push(
      warning(
        'input',
        `A trace holds ${formatCount(LIMITS.traceCommands)} commands. The ${formatCount(leftOut)} after those count only in the kernels' totals.`,
      ),
    );
  return problems;
}
