import { expect, test } from 'vitest';
import { LIMITS } from '../../shared/limits';
import { Output } from './output';

test('printf is kept up to its limit, and a warning tells of the rest', () => {
  const output = new Output();
  output.add('stdout', Buffer.alloc(LIMITS.printfBytes, 'a'));
  expect(output.problems).toEqual([]);
  output.add('stdout', Buffer.from('more'));
  expect(output.text('stdout').length).toBe(LIMITS.printfBytes);
  expect(output.problems).toMatchObject([{ severity: 'warning' }]);
});
