import { expect, test } from 'vitest';
import { checkDependencies } from '../../shared/job/dependencies';
import { formatPath, problemsOf } from '../../shared/problem';
import { checkMappings } from '../worker/steps/kinds/map';
import { checkUserEvents } from './deadlock';

/** The place and the message of the refusal. Queue `loose` is out of order. */
function refusal(steps) {
  try {
    checkDependencies(steps);
    checkUserEvents(steps, (queue) => queue === 'loose');
    checkMappings(steps);
  } catch (error) {
    const [{ path, message }] = problemsOf(error);
    return `${formatPath(path)}: ${message}`;
  }
}

const work = (keys = {}) => ({ fill: 'x', value: 0, ...keys });
const loop = (...steps) => ({ repeat: 2, steps });
const gated = (...steps) => [{ userEvent: 'go' }, ...steps, { complete: 'go' }];
const held = (keys = {}) => work({ after: ['go'], ...keys });
const blocking = (keys = {}) => ({ read: 'x', blocking: true, ...keys });
const [loose, side] = [{ queue: 'loose' }, { queue: 'side' }];

test.each([
  ['a later step of its loop', [loop(work({ after: ['b'] }), work({ id: 'b' }))]],
  ['its own last pass', [loop(work({ id: 'a', after: ['a'] }))]],
  ['another queue than the held one', gated(held(), blocking(side), { finish: 'side' })],
  ['a free command in an out-of-order queue', gated(held(loose), blocking(loose))],
  ['held work once it is released', [...gated(held({ id: 'a' })), { wait: ['a'] }]],
  ['a user event of each pass', [{ ...loop(...gated(held())), until: 'x[0]' }]],
])('a step may wait for %s', (_, steps) => {
  expect(refusal(steps)).toBeUndefined();
});

test.each([
  [[work({ id: 'a' }), loop(work({ id: 'a' }))], 'steps[1].steps[0].id', 'belongs to steps[0]'],
  [[work({ id: 'load' }), work({ after: ['laod'] })], 'steps[1].after[0]', 'mean "load"'],
  [[work({ after: ['b'] }), work({ id: 'b' })], 'steps[0].after[0]', 'comes later'],
  [[loop({ wait: ['b'] }), loop(work({ id: 'b' }))], 'steps[0].steps[0].wait[0]', 'comes later'],
  [[work({ id: 'a', after: ['a'] })], 'steps[0].after[0]', 'itself'],
  [[{ userEvent: 'go' }], 'steps[0].userEvent', 'never completed'],
  [gated({ complete: 'go' }), 'steps[2].complete', 'no user event "go" left'],
  [gated(loop({ complete: 'go' })), 'steps[1].steps[0].complete', 'only once'],
  [gated({ wait: ['go'] }), 'steps[1].wait', 'for ever'],
  [gated(held(), blocking()), 'steps[2]', 'for ever'],
  [gated(held(side), { finish: true }), 'steps[2].finish', 'for ever'],
  [gated(held({ id: 'a' }), { map: 'x', after: ['a'], ...side }), 'steps[2]', 'for ever'],
  [gated(held(loose), { barrier: true, ...loose }, blocking(loose)), 'steps[3]', 'for ever'],
  [gated({ ...loop(held(side)), until: 'x[0]' }), 'steps[1].until', 'for ever'],
  [gated(loop(blocking(), held())), 'steps[1].steps[0]', 'for ever'],
  [
    gated(loop({ wait: ['a'] }, work({ id: 'a', after: ['b'] }), held({ id: 'b', ...side }))),
    'steps[1].steps[0].wait',
    'for ever',
  ],
  [[{ map: 'x' }], 'steps[0].map', 'never unmapped'],
  [[{ map: 'x' }, loop({ unmap: 'x' })], 'steps[1].steps[0].unmap', 'same list'],
  [[{ map: 'x' }, loop({ task: 'k', args: { p: 'x' } })], 'steps[1].steps[0].args', 'still mapped'],
  [[{ map: 'x' }, { swap: ['y', 'x'] }], 'steps[1].swap', 'still mapped'],
])('case %# is refused with its place', (steps, place, cause) => {
  expect(refusal(steps)).toContain(`${place}: `);
  expect(refusal(steps)).toContain(cause);
});
