import { analyseProgram, loadJob } from '../../engine/pipeline';
import { withWarnings } from '../../engine/lints/warn';
import { median } from '../../shared/statistics/summary';
import { timed, type Row, type Suite } from '../suite';

const SAMPLES = 5;

/** Ten lines, as dense as those of image filters. */
const filter = (i: number) => `\
kernel void filter${i}(global const float4 *src, global float4 *dst, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float4 sum = 0.0f;
  for (int k = -2; k <= 2; k++) {
    sum += src[y * width + clamp(x + k, 0, width - 1)] * exp(-0.5f * k * k);
  }
  dst[y * width + x] = (float4)(sum.xyz / ${i + 1}.0f, 1.0f);
}

`;

/** From a new text to its tree and its lints. */
export const suite: Suite = async ({ engine, device }) => {
  const rows: Row[] = [];
  const resident = process.memoryUsage.rss();
  let most = resident;
  const watch = setInterval(() => (most = Math.max(most, process.memoryUsage.rss())), 5);
  for (const [lines, atMost] of [
    [300, 300],
    [5000, 2000],
  ] as const) {
    const text = Array.from({ length: lines / 10 }, (_, i) => filter(i)).join('');
    const times: number[] = [];
    for (let sample = 0; sample < SAMPLES; sample++) {
      const loaded = loadJob({
        request: { file: '/k.cl', texts: { '/k.cl': `${text}// ${sample}` } },
      });
      const lint = async () => {
        const analysis = await analyseProgram({ engine }, loaded, device);
        await withWarnings({ analysis, job: loaded.job, options: [], kernels: [] }, []);
      };
      times.push(await timed(lint));
    }
    rows.push({ name: `Analysis of ${lines} lines`, figure: median(times), unit: 'ms', atMost });
  }
  clearInterval(watch);
  const name = "Growth of the engine's memory, with its cache full";
  return [...rows, { name, figure: (most - resident) / 1e6, unit: 'MB', atMost: 500 }];
};
