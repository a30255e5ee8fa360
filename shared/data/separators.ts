import { quote } from '../text/quote';

export const SEPARATOR_NAMES: Readonly<Record<string, string>> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'bars',
  ' ': 'spaces',
  ':': 'colons',
};

export const nameOfSeparator = (separator: string): string =>
  SEPARATOR_NAMES[separator] ?? quote(separator);
