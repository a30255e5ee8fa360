import { formatPercent } from '../shared/format';
import { baseName } from '../shared/paths';
import {
  CAUSES,
  type KernelProfile,
  type Profile,
  type ProfileReport,
} from '../shared/profile/model';
import {
  describeModel,
  describeSample,
  describeSaving,
  figuresOf,
  LINE_BASES,
  LINE_COLUMNS,
  sourceRows,
  verdictTitle,
} from '../shared/profile/text';
import { headline } from './run-text';
import { paint, plain, sections, table } from './terminal';

const SOURCE_COLUMNS = 100;

function kernelText(kernel: KernelProfile): string {
  const { name, verdict, findings, shares, sample } = kernel;
  const listed = findings.map((finding, i) => {
    const { cause, file, line, message, cure } = finding;
    const lead = `${i + 1}. ${baseName(file)}:${line}: ${CAUSES[cause]} (${describeSaving(finding)})`;
    return plain(`${lead}\n   ${message}\n   ${cure}`);
  });
  const rows = [
    ...figuresOf(kernel).map(({ title, text, basis }) => [title, text, basis, '']),
    ...shares.map(({ title, share, basis, detail = '' }) => [
      title,
      formatPercent(share),
      basis,
      detail,
    ]),
  ];
  return sections(
    `${paint('bold', plain(`${name}: ${verdictTitle(verdict)}.`))} ${verdict.message}`,
    listed.join('\n'),
    table(['One launch', '', '', ''], 'lrll', rows),
    sample && describeSample(sample),
  );
}

function sourceText(profile: Profile, file: string): string {
  const rows = sourceRows(profile, file, 0).map(({ line, text, figures }) => [
    String(line),
    ...LINE_COLUMNS.map((column) => column.text(figures!)),
    text.replaceAll('\t', '  ').slice(0, SOURCE_COLUMNS),
  ]);
  const titles = ['Line', ...LINE_COLUMNS.map(({ title }) => title), baseName(file)];
  return table(titles, `${'r'.repeat(titles.length - 1)}l`, rows);
}

export function profileText(report: ProfileReport): string {
  const { profile } = report;
  if (!profile) return headline(report);
  const counted = profile.lines.length > 0;
  const notes = [...(counted ? [LINE_BASES, describeModel(profile.model)] : []), ...profile.notes];
  return sections(
    headline(report),
    ...profile.kernels.map(kernelText),
    ...Object.keys(profile.sources).map((file) => sourceText(profile, file)),
    paint('dim', plain(notes.join('\n'))),
  );
}
