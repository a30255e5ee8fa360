import { formatCount, formatShape } from '../format';
import { fail } from '../problem';
import { volumeOf } from '../sizes';

/** Row-major: the last axis changes fastest. */
export function coordinatesOf(index: number, shape: readonly number[]): number[] {
  const coordinates = [...shape];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    coordinates[axis] = index % shape[axis]!;
    index = Math.floor(index / shape[axis]!);
  }
  return coordinates;
}

const WHOLE = /^(\d+(e\d+)?|0x[\da-f]+)$/i;
const THOUSANDS = /^\d{1,3}(,\d{3})+$/;

function numbersIn(text: string, axes: number): string[] {
  const words = text.replaceAll('_', '').match(/[^\s,;[\]()]+/g) ?? [];
  const couldBeCoordinates = words.length === axes && !words.some((word) => /^0\d/.test(word));
  return THOUSANDS.test(text.trim()) && !couldBeCoordinates ? [words.join('')] : words;
}

/** The element that the user means by `4096`, `1,000,000`, `0x400`, `3, 17` or `[3][17]`. */
export function parsePosition(text: string, shape: readonly number[]): number {
  const words = numbersIn(text, shape.length);
  if (![1, shape.length].includes(words.length) || !words.every((word) => WHOLE.test(word))) {
    const coordinates = shape.length > 1 ? `, or ${shape.length} coordinates` : '';
    fail('input', `Give an index from 0${coordinates}.`);
  }
  const numbers = words.map(Number);
  if (numbers.length === 1) {
    const length = volumeOf(shape);
    if (numbers[0]! >= length) fail('input', `The last index is ${formatCount(length - 1)}.`);
    return numbers[0]!;
  }
  if (numbers.some((number, axis) => number >= shape[axis]!))
    fail('input', `[${numbers.join(', ')}] is outside ${formatShape(shape)}.`);
  return numbers.reduce((index, number, axis) => index * shape[axis]! + number, 0);
}
