import { expect, test } from 'vitest';
import { builtinType } from '../../../shared/types/builtin';
import { defaultTolerance, EXACT } from './difference';

test('only the normalised channels of an image may differ by a level', () => {
  const type = builtinType('uchar4');
  const ofImage = (channel) => defaultTolerance({ type, image: { order: 'RGBA', type: channel } });
  expect(ofImage('UNORM_INT8')).toEqual({ ...EXACT, ulp: 1 });
  expect(ofImage('UNSIGNED_INT8')).toEqual(EXACT);
  expect(defaultTolerance({ type })).toEqual(EXACT);
});
