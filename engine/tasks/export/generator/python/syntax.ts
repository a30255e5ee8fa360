import { applied, BINDING, infix, operand, type Syntax } from '../expression/term';

const REAL_FUNCTIONS: Readonly<Record<string, string>> = {
  ...{ asin: 'np.arcsin', acos: 'np.arccos', atan: 'np.arctan', atan2: 'np.arctan2' },
  ...{ min: 'np.minimum', max: 'np.maximum', pow: 'np.float_power', round: 'round_away' },
};
const LOGIC = { '&&': ['and', '&'], '||': ['or', '|'] };

/** What depends on `i` is a NumPy array, which Python's own conditions and functions refuse. */
export const syntax: Syntax = {
  constants: { nan: 'np.nan', inf: 'np.inf', pi: 'np.pi' },
  cast: (kind, code) => applied(kind === 'int' ? 'np.int64' : 'np.float64', code),
  dividesReals: true,
  wholeDivision: '//',
  powerOperator: '**',
  riskyDivision: (a, b) => applied('np.divide', a, b),
  remainder: (a, b) =>
    a.low >= 0 && b.low > 0 ? infix(a, '%', b, BINDING.product) : applied('np.fmod', a, b),
  safeIndex: (index, length) => applied('clip_index', index, length),
  logic(operator, a, b) {
    const arrays = a.perElement || b.perElement;
    const least = arrays ? BINDING.atom : BINDING.comparison;
    return {
      text: `${operand(a, least)} ${LOGIC[operator][arrays ? 1 : 0]} ${operand(b, least)}`,
      binding: BINDING.logic,
    };
  },
  not: (term) =>
    term.perElement
      ? applied('np.logical_not', term)
      : { text: `not ${operand(term, BINDING.comparison)}`, binding: BINDING.logic },
  choice(test, yes, no) {
    if ([test, yes, no].some(({ perElement }) => perElement))
      return applied('np.where', test, yes, no);
    return {
      text: `${operand(yes, BINDING.logic)} if ${test.text} else ${no.text}`,
      binding: BINDING.choice,
    };
  },
  realFunction(name, args) {
    if (name === 'float') return syntax.cast('real', applied('np.float32', ...args));
    // These give integers back as they are.
    const keeps =
      ['sign', 'fmod', 'min', 'max'].includes(name) && args.every(({ kind }) => kind === 'int');
    const [first, ...rest] = args;
    return applied(
      REAL_FUNCTIONS[name] ?? `np.${name}`,
      keeps ? syntax.cast('real', first!) : first!,
      ...rest,
    );
  },
  intFunction: (name, args) =>
    applied((args.some(({ perElement }) => perElement) && REAL_FUNCTIONS[name]) || name, ...args),
};
