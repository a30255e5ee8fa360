import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readJson, valueAt } from '../../../shared/job/json';
import {
  duplicateStep,
  insertStep,
  isInside,
  moveStep,
  removeStep,
  unwrapStep,
  wrapStep,
} from './rearrange';

const JOB = `{
  "steps": [ // in order
    // about a
    { "kernel": "a" }, // after a

    /* about b */ { "kernel": "b",
      "global": [1e3] },
    { "repeat": 2, "steps": [
      { "kernel": "c" } // after c
    ] }
    // the end
  ]
}`;

test('a step takes its comments along, and moving it back restores the text', () => {
  const moved = moveStep(JOB, ['steps', 0], ['steps', 3]);
  expect(moved).toContain('] },\n    // about a\n    { "kernel": "a" } // after a\n    // the end');
  expect(moveStep(moved, ['steps', 2], ['steps', 0])).toBe(JOB);
});

test('a step that enters a loop is indented to match', () => {
  expect(moveStep(JOB, ['steps', 1], ['steps', 2, 'steps', 1])).toContain(`
      { "kernel": "c" }, // after c
      /* about b */ { "kernel": "b",
        "global": [1e3] }
    ] }`);
});

test('unwrapping undoes wrapping', () => {
  const wrapped = wrapStep(JOB, ['steps', 1], 10);
  expect(wrapped).toContain('\n      "repeat": 10,\n      "steps": [\n        /* about b */ {');
  expect(unwrapStep(wrapped, ['steps', 1])).toBe(JOB);
});

test('a list is emptied and filled again', () => {
  const empty = removeStep('{\n  "steps": [\n    { "a": 1 }\n  ]\n}', ['steps', 0]);
  expect(empty).toBe('{\n  "steps": []\n}');
  expect(insertStep(empty, ['steps', 0], { b: 2 })).toBe('{\n  "steps": [\n    { "b": 2 }\n  ]\n}');
});

const pathsOf = (steps: any[], base: (string | number)[]): (string | number)[][] =>
  steps.flatMap((step, i) => [[...base, i], ...pathsOf(step.steps ?? [], [...base, i, 'steps'])]);

test('any series of changes does to the text what it does to the steps', () => {
  const layouts = [
    JOB,
    JOB.replaceAll('\n', '\r\n').replaceAll('  ', '\t'),
    JOB.replace('] }\n', '] },\n'),
    JOB.replace('"a" }, // after a', '"a" } // after a\n ,'),
    '{"steps":[/* about a */{"kernel":"a"}/* after a */,{"repeat":2,"steps":[{"kernel":"c"} // after c\n]},{"repeat":1,"steps":[ /* none */ ]}]}',
  ];
  const change = fc.tuple(
    fc.constantFrom('move', 'move', 'enter', 'wrap', 'insert', 'duplicate'),
    fc.nat(),
    fc.nat(),
  );
  const faithful = fc.property(fc.constantFrom(...layouts), fc.array(change), (start, changes) => {
    let text = start;
    for (const [kind, a, b] of changes) {
      const model: any = readJson(text, 'job');
      const paths = pathsOf(model.steps, ['steps']);
      const from = paths[a % paths.length]!;
      let to = paths[b % paths.length]!;
      const list = valueAt(model, from.slice(0, -1)) as unknown[];
      const index = from.at(-1) as number;
      const step = list[index];
      if (kind === 'wrap') {
        list[index] = { repeat: 3, steps: [step] };
        text = wrapStep(text, from, 3);
      } else if (kind === 'insert') {
        list.splice(index, 0, { swap: ['x', 'y'] });
        text = insertStep(text, from, { swap: ['x', 'y'] });
      } else if (kind === 'duplicate') {
        list.splice(index, 0, step);
        text = duplicateStep(text, from);
      } else {
        const inner = valueAt(model, [...to, 'steps']) as unknown[] | undefined;
        if (kind === 'enter' && inner) to = [...to, 'steps', inner.length];
        if (isInside(to, from)) continue;
        const target = valueAt(model, to.slice(0, -1)) as unknown[];
        list[index] = 'gone';
        target.splice(to.at(-1) as number, 0, step);
        list.splice(list.indexOf('gone'), 1);
        text = moveStep(text, from, to);
      }
      expect(readJson(text, 'job')).toEqual(model);
    }
    for (const comment of start.match(/\/\/.*|\/\*.*?\*\//g)!) expect(text).toContain(comment);
    if (start.includes('\r')) expect(text).not.toMatch(/[^\r]\n/);
  });
  fc.assert(faithful, { seed: 1, numRuns: 150 });
});
