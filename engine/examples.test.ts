import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { checkJob, inspectJob, runJob } from '.';
import { useEngine } from '../testing/engine';
import { exampleRequest, EXAMPLES } from '../testing/examples';

const { engine, values } = useEngine('pocl');

const range = (n) => Array.from({ length: n }, (_, i) => i);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function expectClose(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  const far = actual.findIndex((value, i) => !(Math.abs(value - expected[i]) <= tolerance));
  expect(far, `got ${actual[far]}, expected ${expected[far]}`).toBe(-1);
}

/** Runs an example, and gives its report and every buffer's values. */
async function run(name, set = {}) {
  const request = { ...exampleRequest(name), set };
  const report = await runJob(engine, request);
  expect([report.problems, (await inspectJob(engine, request)).problems]).toEqual([[], []]);
  const buffers = report.buffers.map(async ({ name }) => [name, await values(report, name)]);
  return { report, ...Object.fromEntries(await Promise.all(buffers)) };
}

// Each works out in JavaScript what the example's kernels should give.
const CHECKS = {
  saxpy({ x, y, out }) {
    expect(out).toEqual(x.map((_, i) => Math.fround(2 * x[i] + y[i])));
  },
  reduction({ src, total }) {
    expectClose(total, [sum(src)], 0.1);
  },
  scan({ src, dst }) {
    let running = 0;
    expect(dst).toEqual(src.map((value) => (running += value)));
  },
  'row-sums'({ sums }) {
    expect(sums).toEqual(range(64).map((row) => 96 * (row + 1)));
  },
  histogram({ samples, counts }) {
    const expected = counts.map(() => 0);
    for (const sample of samples) expected[Math.floor(sample * counts.length)]++;
    expect(counts).toEqual(expected);
  },
  transpose({ src, dst }) {
    expect(dst).toEqual(range(250).flatMap((x) => range(150).map((y) => src[y * 250 + x])));
  },
  'naive-transpose'({ src, dst }) {
    expect(dst).toEqual(range(256).flatMap((x) => range(128).map((y) => src[y * 256 + x])));
  },
  blur({ dst }) {
    const { width, height, data } = decode(readFileSync('examples/blur/pattern.png'));
    const near = (at, size) => range(5).map((d) => Math.min(Math.max(at + d - 2, 0), size - 1));
    const expected = range(width * height).flatMap((i) => {
      const rows = near(Math.floor(i / width), height);
      const pixels = rows.flatMap((y) => near(i % width, width).map((x) => y * width + x));
      return [...range(3).map((c) => sum(pixels.map((p) => data[p * 3 + c])) / 25), 255];
    });
    expectClose(dst, expected, 0.6);
  },
  mandelbrot({ passes }) {
    const expected = range(256 * 192).map((i) => {
      const cx = -0.625 + (3.25 / 256) * ((i % 256) - 128);
      const cy = (3.25 / 256) * (Math.floor(i / 256) - 96);
      let [x, y, pass] = [0, 0, 0];
      for (; pass < 40 && x * x + y * y <= 4; pass++) [x, y] = [x * x - y * y + cx, 2 * x * y + cy];
      return pass;
    });
    // At the set's very edge, single precision may escape in another pass.
    expect(expected.filter((pass, i) => pass !== passes[i]).length).toBeLessThan(10);
  },
  async nbody({ bodies }) {
    const start = (await run('nbody', { STEPS: '0' })).bodies;
    let all = range(128).map((i) => start.slice(i * 7, i * 7 + 7));
    for (let step = 0; step < 8; step++) {
      all = all.map((body) => {
        const pulls = all.map((other) => {
          const apart = range(3).map((c) => other[c] - body[c]);
          return apart.map(
            (d) => ((other[6] / 128) * d) / (Math.hypot(...apart) ** 2 + 0.05) ** 1.5,
          );
        });
        const velocity = range(3).map((c) => body[3 + c] + 0.01 * sum(pulls.map((p) => p[c])));
        return [...velocity.map((v, c) => body[c] + 0.01 * v), ...velocity, body[6]];
      });
    }
    expectClose(bodies, all.flat(), 1e-5);
  },
  heat({ u }) {
    const wave = range(48).map((i) => Math.sin((4 * Math.PI * i) / 48));
    let plate = wave.map((a) => wave.map((b) => a * b));
    for (let step = 0; step < 50; step++) {
      plate = plate.map((row, y) =>
        row.map((here, x) => {
          const around = [row.at(x - 1), row.at(x - 47), plate.at(y - 1)[x], plate.at(y - 47)[x]];
          return here + 0.2 * (sum(around) - 4 * here);
        }),
      );
    }
    expectClose(u, plate.flat(), 1e-5);
  },
  bfs({ edges, depth, report }) {
    const expected = depth.map((_, node) => (node ? -1 : 0));
    const queue = [0];
    for (const node of queue) {
      for (const next of edges.slice(node * 3, node * 3 + 3)) {
        if (expected[next] >= 0) continue;
        expected[next] = expected[node] + 1;
        queue.push(next);
      }
    }
    expect(depth).toEqual(expected);
    const { commands, command } = report.trace;
    const launches = command.filter((index) => commands[index].label === 'expand');
    expect(launches).toHaveLength(Math.max(...expected) + 1);
  },
  overlap({ src, dst, report }) {
    expectClose(dst, src.map(Math.sqrt), 1e-5);
    const queues = report.trace.commands.map(({ queue }) => queue);
    expect(new Set(queues)).toEqual(new Set(['default', 'upload']));
  },
  sgemm({ a, b, c }) {
    const n = Math.sqrt(c.length);
    const cell = (y, x) => sum(range(n).map((k) => a[y * n + k] * b[k * n + x]));
    expectClose(
      c,
      range(n).flatMap((y) => range(n).map((x) => cell(y, x))),
      1e-3,
    );
  },
};

test.each(EXAMPLES)('%s gives the right result', async (name) => {
  await CHECKS[name](await run(name));
});

test('row-sums fails as its comments say, and Check finds nothing in it', async () => {
  const file = 'examples/row-sums/row-sums.clwb.json';
  const report = await runJob(engine, { file });
  expect(report.problems).toMatchObject([{ severity: 'error', kind: 'mismatch' }]);
  expect((await values(report, 'sums'))[0]).toBe(64);
  const checked = await checkJob(engine, { file, native: true });
  expect(checked).toMatchObject({ status: 'ok', problems: [], leftOut: [] });
});

test('sgemm is right at a shape that no tile divides', async () => {
  const { report, c } = await run('sgemm', { M: '70', N: '76', K: '36' });
  expect([report.status, c.length]).toEqual(['ok', 70 * 76]);
});
