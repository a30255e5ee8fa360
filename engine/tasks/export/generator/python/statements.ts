import type { Statements } from '../language';
import { commentText, indent, namesIn } from '../lines';
import { string } from './types';

export const COMMENT = /#.*/;

export const statements: Statements = {
  comment: (text) => `# ${commentText(text)}`,
  constant: (name, { text }) => `${name} = ${text}`,
  assign: (target, value) => `${target} = ${value}`,
  call: (name, ...args) => `${name}(${args.join(', ')})`,
  string,
  loop: (counter, count, body) => [
    `for ${counter} in range(${count.text}):`,
    ...indent(body.length ? body : ['pass']),
  ],
  eachElement: (count, body) => [
    ...(namesIn(body, COMMENT).has('i') ? [`i = np.arange(${count.text}, dtype=np.int64)`] : []),
    ...body,
  ],
  breakIf: ({ text }) => [`if ${text}:`, '    break'],
  either: ({ text }, yes, no) => [`if ${text}:`, ...indent(yes), 'else:', ...indent(no)],
  allocate: ({ name, typeName, length }) => `${name} = np.zeros(${length.text}, ${typeName})`,
  duplicate: ({ name }, original) => `${name} = ${original}.copy()`,
  restore: ({ name }, original) => `${name}[...] = ${original}`,
  load: ({ name, typeName, length }, file) =>
    `${name} = load(${string(file)}, ${length.text}, ${typeName})`,
  setItems: ({ name }, items) => [`${name}[:] = [${items.join(', ')}]`],
  zeroed: (name, typeName) => `${name} = np.zeros((), ${typeName})`,
  free: () => [],
  check: (name, title, tolerance, body) => [
    `${name} = Check(${[string(title), ...tolerance.map(([key, { text }]) => `${key}=${text}`)].join(', ')})`,
    ...body,
    `passed &= ${name}.report()`,
  ],
  compare: (check, _, lane, got, wanted) =>
    `${check}.compare(${[got, wanted].map((values) => values.replace(/\[:\]$/, '')).join(', ')}${lane ? `, lane=${lane.text}` : ''})`,
  preview: (label, _array, _scalar, values) => [
    `preview(${string(label)}, ${values.replace(/\[:\]$/, '')})`,
  ],
};
