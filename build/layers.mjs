import { isBuiltin } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import { ROOT } from './paths.mjs';

/** What each folder may import beside itself: other folders, `node`, `koffi` and `electron`. */
const LAYERS = new Map([
  ['shared', []],
  ['native-bridge', ['shared', 'node', 'koffi']],
  ['engine', ['shared', 'native-bridge', 'node']],
  ['electron', ['shared', 'engine', 'node', 'electron']],
  ['cli', ['shared', 'engine', 'node']],
  ['renderer', ['shared']],
  ['build', ['node']],
  ['testing', ['shared', 'native-bridge', 'engine', 'electron', 'renderer', 'node']],
  ['e2e', ['shared', 'testing', 'node', 'electron']],
  [
    'bench',
    ['shared', 'native-bridge', 'engine', 'renderer', 'e2e', 'testing', 'node', 'electron'],
  ],
]);
const FOR_TESTS = ['node', 'testing'];

/** Empty for a file at the root, such as package.json. @param {string} file */
const folderOf = (file) => relative(ROOT, dirname(file)).split(sep)[0] ?? '';

/** Empty for what anything may import. @param {string} file @param {string} source */
function targetOf(file, source) {
  if (source.startsWith('.')) {
    const [top = ''] = relative(ROOT, resolve(dirname(file), source)).split(sep);
    return LAYERS.has(top) ? top : '';
  }
  if (isBuiltin(source)) return 'node';
  return /^(koffi|electron)(\/|$)/.exec(source)?.[1] ?? '';
}

/** Why `file` may not import `source`, if it may not. @param {string} file @param {string} source */
function layerViolation(file, source) {
  const [folder, target] = [folderOf(file), targetOf(file, source)];
  const allowed = LAYERS.get(folder);
  if (!allowed || !target || target === folder || allowed.includes(target)) return undefined;
  if (/\.test\.tsx?$/.test(file) && FOR_TESTS.includes(target)) return undefined;
  return `${folder}/ may not import ${target}.`;
}

/** @type {import('eslint').Rule.RuleModule} */
export const layersRule = {
  create: (context) => ({
    /** @param {import('estree').Literal} node */
    'Literal.source, CallExpression[callee.name="require"] > Literal'(node) {
      const message = layerViolation(context.filename, String(node.value));
      if (message) context.report({ node, message });
    },
  }),
};
