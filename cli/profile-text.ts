import { formatPercent } from '../shared/format';
import { baseName } from '../shared/paths';
import { differenceOf, ONE_AFTER_THE_OTHER } from '../shared/profile/difference';
import {
  CAUSES,
  type KernelProfile,
  type Profile,
  type ProfileReport,
} from '../shared/profile/model';
import {
  describeSample,
  describeSaving,
  figuresOf,
  LINE_COLUMNS,
  notesOf,
  sourceRows,
  verdictTitle,
} from '../shared/profile/text';
import { resourceFacts } from '../shared/resources/model';
import { headline } from './run-text';
import { paint, plain, sections, table } from './terminal';

const SOURCE_COLUMNS = 100;
const ON_A_GPU = 'With --model nvidia, amd or intel, this device stands in for a GPU.';
const NO_PEAKS = 'After "clwb peaks", this also gives the share of each peak.';

function kernelText(kernel: KernelProfile): string {
  const { name, verdict, findings, shares, sample, resources } = kernel;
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
    ...(resources ? resourceFacts(resources) : []).map((fact) => [...fact, '']),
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
  const hints = [
    profile.peaks ? [] : NO_PEAKS,
    profile.model.name === 'cpu' ? ON_A_GPU : [],
  ].flat();
  return sections(
    headline(report),
    ...profile.kernels.map(kernelText),
    ...Object.keys(profile.sources).map((file) => sourceText(profile, file)),
    paint('dim', plain([...notesOf(profile), ...hints].join('\n'))),
  );
}

export function differenceText(other: string, before: Profile, after: Profile): string {
  const rows = differenceOf(before, after).map((row) => [
    row.title,
    row.before,
    row.after,
    row.change,
  ]);
  const titles = [`Against ${other}`, 'Before', 'After', 'Change'];
  return `${table(titles, 'lrrr', rows)}\n${paint('dim', ONE_AFTER_THE_OTHER)}`;
}
