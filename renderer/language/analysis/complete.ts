import { endOf } from '../../../shared/c/lexer';
import { BUILTINS } from '../../../shared/language/builtins';
import type { Completion, Query } from '../../../shared/language/model';
import { Scene, type Owner } from './scene';
import { SNIPPETS } from './snippets';

const DIRECTIVES = 'define include if ifdef ifndef elif else endif undef pragma error'.split(' ');

const RANK = { local: 0, own: 1, usual: 2, builtin: 3, optional: 4, lacking: 5 };

/** Among names that fit what was typed equally well, these are what is nearly always meant. */
const USUAL =
  /^(?:get_(?:global|local|group)_id|barrier|CLK_LOCAL_MEM_FENCE|__(?:global|kernel|local))$/;

function members(owner: Owner | undefined): Completion[] {
  if (!owner) return [];
  if ('fields' in owner) {
    return owner.fields.map(({ name, kind, signature }, rank) => {
      return { name, kind, detail: signature, rank };
    });
  }
  const { scalar, width } = owner;
  const letters = width > 4 ? '' : 'xyzw'.slice(0, width);
  const picks: (readonly [name: string, count: number])[] = [
    ...[...letters].map((letter) => [letter, 1] as const),
    ...['xy', 'xyz'].filter((n) => letters.startsWith(n)).map((n) => [n, n.length] as const),
    ...Array.from({ length: width }, (_, i) => [`s${i.toString(16)}`, 1] as const),
    ...['lo', 'hi', 'even', 'odd'].map((name) => [name, Math.ceil(width / 2)] as const),
  ];
  return picks.map(([name, count], rank) => {
    return { name, kind: 'field', detail: scalar + (count > 1 ? count : ''), rank };
  });
}

const keywords = (names: readonly string[]): Completion[] =>
  names.map((name, rank) => ({ name, kind: 'keyword', rank }));

/** What may follow the text of a directive, where that is not code. */
function inDirective(typed: string, { device }: Query): Completion[] | undefined {
  if (/^#\s*\w*$/.test(typed)) return keywords(DIRECTIVES);
  if (/^#\s*pragma\s+\w*$/.test(typed)) return keywords(['unroll', 'OPENCL EXTENSION']);
  if (/EXTENSION\s+\w*$/.test(typed)) return keywords(device?.extensions ?? []);
  if (/EXTENSION.*:\s*\w*$/.test(typed)) return keywords(['enable', 'disable']);
  return /^#\s*(?:include|error|define\s+\w*$)/.test(typed) ? [] : undefined;
}

function builtins({ device }: Query, typed: string, inAttribute: boolean): Completion[] {
  return [...BUILTINS.values()]
    .filter(({ kind }) => (kind === 'attribute') === inAttribute)
    .filter(({ name, rare }) => !rare || typed.startsWith(name.slice(0, -4)))
    .map(({ name, kind, signatures, need }) => {
      const lacking = !!device && !!need && !need.met(device);
      const usual = USUAL.test(name) ? RANK.usual : need ? RANK.optional : RANK.builtin;
      const signature = signatures[0] === name ? undefined : signatures[0];
      const detail = lacking ? 'not on this device' : signature;
      return { name, kind, detail, lacking, rank: lacking ? RANK.lacking : usual };
    });
}

/** What could be typed at the place. The editor narrows it down, but is slow with thousands. */
export function complete(query: Query, typed = ''): Completion[] {
  const scene = new Scene(query);
  const { inside, word, before } = scene;
  if (inside && inside.kind !== 'directive') return [];
  const special = inside && inDirective(inside.text.slice(0, scene.offset - inside.start), query);
  if (special) return special;
  if (scene.isMember) return members(scene.owner);
  // In 1.0f, neither the dot nor the f starts a name.
  const last = before.at(-1);
  if (last?.kind === 'number' && endOf(last) >= scene.offset) return [];

  const at = before.length - (word ? 1 : 0);
  const lead = before.slice(Math.max(0, at - 3), at).map(({ text }) => text);
  const known = builtins(query, word?.text ?? '', lead.join('') === '__attribute__((');
  if (known[0]?.kind === 'attribute') return known;
  const own = scene.visible
    .filter(({ section, offset }) => section !== scene.section || offset !== word?.start)
    .map(({ name, kind, signature, scope }): Completion => {
      return { name, kind, detail: signature, rank: scope ? RANK.local : RANK.own };
    });
  const inFunction = scene.section.tree.args.some(
    ({ op, start, end }) =>
      op === 'function' && start < (word?.start ?? scene.offset) && scene.offset < end,
  );
  const snippets = SNIPPETS.filter(({ top = false }) => top !== inFunction).map(
    ({ name, summary, body }): Completion => {
      return { name, kind: 'snippet', detail: summary, snippet: body, rank: RANK.builtin };
    },
  );
  const byName = new Map([...known, ...own.reverse()].map((item) => [item.name, item]));
  const letters = [...typed.toLowerCase()];
  const mayFit = ({ name }: Completion) => letters.every((c) => name.toLowerCase().includes(c));
  return [...byName.values(), ...snippets].filter(mayFit);
}
