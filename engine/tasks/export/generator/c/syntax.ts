import { applied, atom, BINDING, infix, operand, type Syntax } from '../expression/term';
import { wordSet } from '../names';

const TYPES = { int: 'long long', real: 'double' };
const REAL_FUNCTIONS: Readonly<Record<string, string>> = {
  abs: 'fabs',
  min: 'minimum',
  max: 'maximum',
};
const INT_FUNCTIONS = { abs: 'llabs', min: 'min_integer', max: 'max_integer' };
/** These are macros, which give any number but 0 for true. */
const TESTS = wordSet('isnan isinf');

export const syntax: Syntax = {
  constants: { nan: '(double)NAN', inf: 'HUGE_VAL', pi: 'M_PI' },
  cast: (kind, code) => ({
    text: `(${TYPES[kind]})${operand(code, BINDING.sign)}`,
    binding: BINDING.sign,
  }),
  dividesReals: false,
  wholeDivision: '/',
  remainder: (a, b) => infix(a, '%', b, BINDING.product),
  logic: (operator, a, b) => ({
    text: `${operand(a, BINDING.comparison)} ${operator} ${operand(b, BINDING.comparison)}`,
    binding: BINDING.logic,
  }),
  not: (term) => ({ text: `!${operand(term, BINDING.atom)}`, binding: BINDING.comparison }),
  choice: (test, yes, no) => ({
    text: `${test.text} ? ${operand(yes, BINDING.logic)} : ${no.text}`,
    binding: BINDING.choice,
  }),
  realFunction(name, args) {
    if (name === 'float')
      return syntax.cast('real', atom(`(float)${operand(args[0]!, BINDING.sign)}`));
    if (TESTS.has(name)) return infix(applied(name, ...args), '!=', atom('0'), BINDING.comparison);
    return applied(REAL_FUNCTIONS[name] ?? name, ...args.map((arg) => atom(arg.bare ?? arg.text)));
  },
  intFunction: (name, args) => applied(INT_FUNCTIONS[name], ...args),
};
