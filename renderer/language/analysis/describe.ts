import { endOf, indexBefore } from '../../../shared/c/lexer';
import { parse } from '../../../shared/c/statements';
import type { Span } from '../../../shared/c/tree';
import { isDeclarator, nodesOf } from '../../../shared/c/walk';
import { BUILTINS, type Builtin } from '../../../shared/language/builtins';
import type { CallHelp, Description, Query } from '../../../shared/language/model';
import { newestStandard, type Capabilities } from '../../../shared/language/needs';
import { baseName, directoryOf, resolvePath } from '../../../shared/paths';
import type { Place } from '../../../shared/problem';
import { positionAt } from '../../../shared/text/position';
import { Scene, swizzle } from './scene';
import type { Found } from './symbols';

const escapeMarkdown = (text: string) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

function describeBuiltin(builtin: Builtin, device?: Capabilities): Description {
  const { signatures, summary, need } = builtin;
  const notes = summary ? [summary] : [];
  if (need && device && !need.met(device)) {
    notes.push(`**${escapeMarkdown(`${device.name} lacks ${need.label}`)}**`);
  } else if (need) {
    const option = need.modern && (device ? newestStandard(device) : '-cl-std=CL2.0');
    notes.push(`Needs ${escapeMarkdown(need.label)}${option ? `, with \`${option}\`` : ''}.`);
  }
  return { signatures, notes };
}

/** The comment lines right above a declaration, or the comment that ends its line. */
function commentOf({ section: { tokens, text }, span }: Found): string {
  const gapAfter = (i: number) => text.slice(i < 0 ? 0 : endOf(tokens[i]!), tokens[i + 1]?.start);
  const breaksAfter = (i: number) => gapAfter(i).split('\n').length - 1;
  const comments: string[] = [];
  for (let i = indexBefore(tokens, span[0]); tokens[i]?.kind === 'comment'; i--) {
    if (breaksAfter(i) > 1 || (i > 0 && !breaksAfter(i - 1))) break;
    comments.unshift(tokens[i]!.text);
  }
  let last = indexBefore(tokens, span[1]);
  if (';,'.includes(tokens[last + 1]?.text ?? ' ')) last++;
  if (tokens[last + 1]?.kind === 'comment' && !breaksAfter(last)) {
    comments.push(tokens[last + 1]!.text);
  }
  return comments
    .join('\n')
    .replace(/\*+\/|^\s*(?:\/\/+|\/\*+|\*(?!\/))!?/gm, '')
    .replace(/^[ \t]+/gm, '')
    .trim();
}

function describeOwn(found: Found, scene: Scene): Description {
  const { path, fields, signature, kind } = found;
  const body = kind !== 'variable' && fields?.map((field) => `  ${field.signature};\n`).join('');
  const shown = kind === 'struct' ? `${signature} {…}` : signature;
  const origin = path ? `In ${escapeMarkdown(baseName(path))}` : 'Set by the job';
  return {
    signatures: [body ? shown.replace('{…}', () => `{\n${body}}`) : signature],
    notes: [escapeMarkdown(commentOf(found)), path === scene.path ? '' : origin].filter(Boolean),
  };
}

/** What `name` would mean as the word at the scene's place. */
function meaningOf(
  scene: Scene,
  name: string,
  device?: Capabilities,
): Found | Description | undefined {
  if (scene.isMember) {
    const { owner } = scene;
    if (!owner || 'fields' in owner) return owner?.fields.find((field) => field.name === name);
    const picked = swizzle(name, owner.width);
    if (!picked) return undefined;
    const many = picked.length > 1;
    return {
      signatures: [`${owner.scalar}${many ? picked.length : ''} ${name}`],
      notes: [
        `Component${many ? 's' : ''} ${picked.join(', ')} of a \`${owner.scalar}${owner.width}\`.`,
      ],
    };
  }
  const declaredHere = scene.visible
    .flatMap(({ fields = [], section }) => (section === scene.section ? fields : []))
    .find(({ offset }) => offset === scene.word?.start);
  if (declaredHere?.name === name) return declaredHere;
  const builtin = BUILTINS.get(name);
  const isAttribute = scene.before.slice(-30).some(({ text }) => text === '__attribute__');
  const meant = builtin && (builtin.kind !== 'attribute' || isAttribute);
  return scene.lookUp(name) ?? (meant ? describeBuiltin(builtin, device) : undefined);
}

const inProse = ({ inside }: Scene) => inside && inside.kind !== 'directive';

/** Describes the word at the place or, for a completion, what `name` would be there. */
export function describe(query: Query, name?: string): Description | undefined {
  const scene = new Scene(query);
  name ??= scene.word?.text;
  const meaning = name && !inProse(scene) ? meaningOf(scene, name, query.device) : undefined;
  if (!meaning) return undefined;
  if ('path' in meaning) return describeOwn(meaning, scene);
  return meaning.notes.length ? meaning : undefined;
}

/** Where the word at the place is declared, or the file that an `#include` there names. */
export function definition(query: Query): Place | undefined {
  const scene = new Scene(query);
  const header = /^#\s*include\s*["<]([^">]+)/.exec(scene.inside?.text ?? '')?.[1];
  if (header) {
    const paths = query.others?.map(({ path }) => path) ?? [];
    const tail = `/${header.replace(/^(?:\.\.?\/)+/, '')}`;
    const file =
      paths.find((path) => path === resolvePath(directoryOf(query.path), header)) ??
      paths.find((path) => path.replaceAll('\\', '/').endsWith(tail));
    return file ? { file, line: 1, column: 1 } : undefined;
  }
  const found = scene.word && !inProse(scene) ? meaningOf(scene, scene.word.text) : undefined;
  if (!found || !('path' in found) || !found.path) return undefined;
  const { text } = [query, ...(query.others ?? [])].find(({ path }) => path === found.path)!;
  const { line, column } = positionAt(text, found.section.start + found.offset);
  return { file: found.path, line, column, endColumn: column + [...found.name].length };
}

function parametersIn(signature: string, name: string): Span[] {
  const at = signature.search(new RegExp(`(?<!\\w)${name} ?\\(`));
  // A macro has no type, so each gets one in place of all that precedes its name.
  const [head] = nodesOf(parse(`T${' '.repeat(at + 1)}${signature.slice(at)}`)).filter(
    isDeclarator,
  );
  const spans = (head?.parameters || []).map(({ start, end }): Span => [start - 2, end - 2]);
  return spans.filter((span) => signature.slice(...span) !== 'void');
}

/** The call that the place is in, and which of its arguments. */
export function callAt(query: Query): CallHelp | undefined {
  const scene = new Scene(query);
  if (scene.inside?.kind === 'comment') return undefined;
  const calls = scene.expressions.filter(({ op, end }) => op === 'call' && end > scene.offset);
  for (const { text: name, start, args } of calls.reverse()) {
    const [own, builtin] = [scene.lookUp(name), BUILTINS.get(name)];
    if (own?.section === scene.section && own.offset === start) return undefined;
    const about = own ? describeOwn(own, scene) : builtin && describeBuiltin(builtin, query.device);
    if (!about?.signatures[0]!.includes('(')) continue;
    const parameters = about.signatures.map((signature) => parametersIn(signature, name));
    const isBetween = (at: number) => at > start && args.every((a) => at < a.start || at >= a.end);
    const commas = scene.before.filter((token) => token.text === ',' && isBetween(token.start));
    return { ...about, parameters, argument: commas.length };
  }
  return undefined;
}
