import { isInteger } from '../../../../../shared/types/scalars';
import type { Statements } from '../language';
import { commentText, indent, type Lines } from '../lines';
import { types } from './types';

const ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '?': '\\?',
};

const octal = (byte: number) => `\\${byte.toString(8).padStart(3, '0')}`;

/** A second question mark is escaped, as two would begin a trigraph. */
export const string = (text: string): string =>
  `"${text.replace(/["\\]|(?<=\?)\?|[^ -~]/gu, (c) => ESCAPES[c] ?? [...new TextEncoder().encode(c)].map(octal).join(''))}"`;

const block = (head: string, body: Lines): Lines => [`${head} {`, ...indent(body), '}'];

const loop: Statements['loop'] = (counter, count, body) => {
  const limit = /[?&|^<>=]/.test(count.text) ? `(${count.text})` : count.text;
  return block(`for (long long ${counter} = 0; ${counter} < ${limit}; ${counter}++)`, body);
};

export const statements: Statements = {
  comment: (text) => `// ${commentText(text)}`,
  constant: (name, { kind, text }) =>
    `const ${kind === 'real' ? 'double' : 'long long'} ${name} = ${text};`,
  assign: (target, value) => `${target} = ${value};`,
  call: (name, ...args) => `${name}(${args.join(', ')});`,
  string,
  loop,
  eachElement: (count, body) => loop('i', count, body),
  breakIf: ({ text }) => block(`if (${text})`, ['break;']),
  either: ({ text }, yes, no) => [`if (${text}) {`, ...indent(yes), ...block('} else', no)],
  allocate: ({ name, typeName, length }) =>
    `${typeName} *${name} = allocate(${length.text}, sizeof *${name});`,
  duplicate: ({ name, typeName, length }, original) =>
    `${typeName} *${name} = duplicate(${original}, ${length.text}, sizeof *${name});`,
  restore: ({ name, length }, original) =>
    `copy_elements(${name}, ${original}, ${length.text}, sizeof *${name});`,
  load: ({ name, typeName, length }, file) =>
    `${typeName} *${name} = load(${string(file)}, ${length.text}, sizeof *${name});`,
  setItems({ name, typeName, length }, items, claim) {
    const list = claim(`${name}_values`);
    return [
      `const ${typeName} ${list}[] = {${items.join(', ')}};`,
      `set_values(${name}, ${length.text}, sizeof *${name}, ${list}, sizeof ${list});`,
    ];
  },
  zeroed: (name, typeName) => `${typeName} ${name} = {0};`,
  free: (array) => [`free(${array});`],
  check(name, title, tolerance, body) {
    const fields = [
      `.name = ${string(title)}`,
      ...tolerance.map(([key, { text }]) => `.${key} = ${text}`),
    ];
    return [`Check ${name} = {${fields.join(', ')}};`, ...body, `passed &= report(&${name});`];
  },
  compare(check, scalar, lane, got, wanted) {
    const kind = isInteger(scalar) && scalar !== 'ulong' ? 'integer' : scalar;
    return `compare_${kind}(&${check}, i, ${lane?.text ?? -1}, ${got}, ${wanted});`;
  },
  preview(label, { length }, scalar, values) {
    const integer = scalar === 'ulong' ? ['%llu', '(unsigned long long)'] : ['%lld', '(long long)'];
    const [format, cast] = isInteger(scalar) ? integer : ['%g', ''];
    return [
      `printf(${string(`${label} =`)});`,
      ...block(`for (long long i = 0; i < ${length.text} && i < 8; i++)`, [
        `printf(" ${format}", ${cast}${types.decode(scalar, values)});`,
      ]),
      `puts(${length.text} > 8 ? " ..." : "");`,
    ];
  },
};
