// A profile as one page with no script, which fetches nothing.
import { formatPercent, formatRate } from '../format';
import { baseName } from '../paths';
import { formatIntensity, roofsOf } from '../peaks/roofline';
import { resourceFacts } from '../resources/model';
import { differenceOf, ONE_AFTER_THE_OTHER } from './difference';
import { CAUSES, type KernelProfile, type Profile } from './model';
import {
  describeSample,
  describeSaving,
  figuresOf,
  LINE_COLUMNS,
  notesOf,
  sourceRows,
  verdictTitle,
  workloadsOf,
} from './text';

export interface ProfileVersion {
  readonly title: string;
  readonly device: string;
  readonly profile: Profile;
}

type Content = Markup | string | number | undefined | false | readonly Content[];

/** Only `markup` makes one, so all other text is escaped. */
class Markup {
  constructor(readonly text: string) {}
}

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.map(textOf).join('');
  if (content === undefined || content === false) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const markup = (parts: TemplateStringsArray, ...values: Content[]) =>
  new Markup(parts.reduce((text, part, i) => text + textOf(values[i - 1]) + part));

const STYLE = new Markup(`
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; --muted: #7b8494; }
body { margin: 24px; }
main { display: flex; gap: 32px; }
article { flex: 1; min-width: 0; max-width: 1200px; }
h1 { font-size: 20px; margin: 0; } h2 { font-size: 16px; margin: 24px 0 4px; } p { margin: 4px 0; }
li { margin: 8px 0; } a { color: #3b78e0; } small, th, .muted { color: var(--muted); font-weight: normal; }
table { border-collapse: collapse; margin: 8px 0; font-variant-numeric: tabular-nums; }
th, td { padding: 1px 8px; text-align: right; white-space: nowrap; }
.words, .code { text-align: left; } .code { font: 12px ui-monospace, monospace; white-space: pre; tab-size: 2; }
.source { overflow-x: auto; } .poor { color: #d9536f; font-weight: 600; } .gap td { border-top: 1px dashed var(--muted); }
.bar { min-width: 56px; background: linear-gradient(90deg, #e0862b66 var(--share), transparent 0); }
tr:target { background: #3b78e030; } svg { width: 100%; max-width: 520px; font-size: 11px; fill: currentColor; }`);

const bar = (share: number, text: string) =>
  markup`<td class="bar" style="--share: ${(100 * share).toFixed(1)}%">${text}</td>`;

function roofline(profile: Profile): Content {
  const spots = workloadsOf(profile).flatMap(({ name, ns, bytes, flops, precision }) =>
    ns && bytes && flops ? { name, precision, x: flops / bytes, y: (flops / ns) * 1e9 } : [],
  );
  const roofs = spots[0] && profile.peaks && roofsOf(profile.peaks, spots[0].precision);
  if (!roofs) return undefined;
  const { ridge, bytesPerSecond, flopsPerSecond } = roofs;
  const scale = (values: number[], from: number, to: number) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (value: number) =>
      Math.round(from + ((to - from) * Math.log(value / least)) / Math.log(most / least));
  };
  const xs = [ridge / 30, ridge * 20, ...spots.flatMap(({ x }) => [x / 4, x * 4])];
  const low = Math.min(...xs) * bytesPerSecond;
  const [x, y] = [
    scale(xs, 10, 510),
    scale([low, flopsPerSecond, ...spots.map((spot) => spot.y)], 200, 24),
  ];
  const top = y(flopsPerSecond);
  return markup`<h2>Roofline</h2><svg viewBox="0 0 520 236" role="img" aria-label="Roofline">
<polyline points="10,${y(low)} ${x(ridge)},${top} 510,${top}" fill="none" stroke="#3b78e0" stroke-width="2"/>
<text x="510" y="${top - 6}" text-anchor="end">${spots[0]!.precision} ${formatRate(flopsPerSecond, 'FLOP/s')}</text>
<text x="${x(ridge) - 24}" y="${top}" text-anchor="end">${formatRate(bytesPerSecond, 'B/s')}</text>
${spots.map((spot) => markup`<circle cx="${x(spot.x)}" cy="${y(spot.y)}" r="4" fill="#e0862b"/><text x="${x(spot.x)}" y="${y(spot.y) + 16}" text-anchor="${x(spot.x) < 260 ? 'start' : 'end'}">${spot.name}: ${formatRate(spot.y, 'FLOP/s')} at ${formatIntensity(spot.x)}</text>`)}
<text x="260" y="232" text-anchor="middle" class="muted">FLOP/s by arithmetic intensity, both on log scales</text></svg>`;
}

type Anchor = (file: string, line: number) => string;

function kernelPart(kernel: KernelProfile, anchor: Anchor): Markup {
  const { name, verdict, findings, shares, sample, resources } = kernel;
  const row = (title: string, value: Markup, basis: string) =>
    markup`<tr><th class="words">${title}</th>${value}<td class="words muted">${basis}</td></tr>\n`;
  const cell = (text: string) => markup`<td>${text}</td>`;
  return markup`<h2>${name}: ${verdictTitle(verdict)}</h2><p>${verdict.message}</p>
<ol>${findings.map((one) => markup`<li><b>${CAUSES[one.cause]}</b> at <a href="#${anchor(one.file, one.line)}">${baseName(one.file)}:${one.line}</a> <small>${describeSaving(one)}</small><p>${one.message}</p><p>${one.cure}</p></li>\n`)}</ol>
<table>${figuresOf(kernel).map(({ title, text, basis }) => row(title, cell(text), basis))}
${shares.map(({ title, share, basis, detail }) => row(title, bar(share, formatPercent(share)), detail ? `${basis}: ${detail}` : basis))}
${resources && resourceFacts(resources).map(([title, text, basis]) => row(title, cell(text), basis))}</table>
${sample && markup`<p class="muted">${describeSample(sample)}</p>`}`;
}

function sourcePart(profile: Profile, file: string, anchor: Anchor): Markup {
  const [heat, ...columns] = LINE_COLUMNS;
  const rows = sourceRows(profile, file).map(({ line, text, figures, afterGap }) => {
    const cells = columns.map(
      (column) =>
        markup`<td class="${figures && column.isPoor?.(figures) && 'poor'}">${figures && column.text(figures)}</td>`,
    );
    return markup`<tr id="${anchor(file, line)}" class="${afterGap && 'gap'}"><th>${line}</th>${bar(figures?.heat ?? 0, figures ? heat!.text(figures) : '')}${cells}<td class="code">${text}</td></tr>\n`;
  });
  const titles = LINE_COLUMNS.map(
    ({ title, meaning, basis }) => markup`<th title="${meaning} (${basis})">${title}</th>`,
  );
  return markup`<h2>${baseName(file)}</h2><div class="source"><table><tr><th>Line</th>${titles}<th></th></tr>\n${rows}</table></div>`;
}

function versionPart({ title, device, profile }: ProfileVersion, side: number): Markup {
  const files = Object.keys(profile.sources);
  const anchor: Anchor = (file, line) => `line-${side}-${files.indexOf(file)}-${line}`;
  return markup`<article><h1>${title}</h1><p class="muted">${device}</p>
${profile.kernels.map((kernel) => kernelPart(kernel, anchor))}${roofline(profile)}
${files.map((file) => sourcePart(profile, file, anchor))}
${notesOf(profile).map((note) => markup`<p class="muted">${note}</p>`)}</article>`;
}

/** One version, or an earlier and a later one side by side. */
export function profileHtml(...versions: ProfileVersion[]): string {
  const [before, after] = versions as [ProfileVersion, ProfileVersion?];
  const difference =
    after &&
    markup`<table><tr><th></th><th>${before.title}</th><th>${after.title}</th><th>Change</th></tr>
${differenceOf(before.profile, after.profile).map((row) => markup`<tr><th class="words">${row.title}</th><td>${row.before}</td><td>${row.after}</td><td>${row.change}</td></tr>\n`)}</table>
<p class="muted">${ONE_AFTER_THE_OTHER}</p><br>`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Profile of ${(after ?? before).title}</title><style>${STYLE}</style></head>
<body>${difference}<main>${versions.map(versionPart)}</main></body></html>
`.text;
}
