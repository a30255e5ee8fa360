import { Option } from 'commander';
import { type Engine, saveTrace } from '../engine';
import { formatBytes, plural } from '../shared/format';
import { problem, problemsOf } from '../shared/problem';
import type { Recording } from '../shared/trace/file';
import type { Finding } from '../shared/trace/findings';
import type { Outcome } from './command';
import { paint, plain, sections } from './terminal';

export interface TraceOptions {
  readonly trace?: string;
}

export const TRACE_OPTION = new Option(
  '--trace <file>',
  'write the timeline as a Chrome trace (.json), which Perfetto opens, or as .csv',
);

/**
 * Carries out `--trace`, and adds what came of it to a command's outcome. A failed or stopped run
 * is written too, as far as it got.
 */
export async function withTraceSaved(
  outcome: Outcome,
  engine: Engine,
  path: string | undefined,
  recording: Recording,
): Promise<Outcome> {
  if (path === undefined) return outcome;
  const { report } = outcome;
  const count = recording.trace.command.length;
  if (!count) {
    const none = problem('input', `No command ran, so ${path} was not written.`, {
      severity: 'warning',
    });
    return { ...outcome, report: { ...report, problems: [...report.problems, none] } };
  }
  try {
    const bytes = await saveTrace(engine, path, recording);
    const said = `Saved a trace of ${plural(count, 'command')} to ${plain(path)} (${formatBytes(bytes)}).`;
    const json = { ...outcome.json, trace: { path, bytes } };
    return { ...outcome, json, text: sections(outcome.text, said) };
  } catch (error) {
    const problems = [...report.problems, ...problemsOf(error)];
    return { ...outcome, report: { ...report, status: 'failed', problems } };
  }
}

export const findingsText = (findings: readonly Finding[]): string =>
  findings
    .map(
      ({ title, message, advice }) => `${paint('bold', title)}\n  ${plain(message)}\n  ${advice}`,
    )
    .join('\n');
