import { expect, test } from 'vitest';
import { profileJob } from '../../engine';
import { useEngine, writeJob } from '../../testing/engine';
import { openclSource, patternJob, PATTERNS } from './patterns';

/** What Nsight Compute counted on an H200, to three digits: conflicts for a tile, or else sectors. */
const COUNTED = {
  ...{ in_order: 1020, reversed: 1020, stride_2: 1540, stride_3: 2050, stride_32: 4610 },
  ...{ offset_1: 1280, broadcast: 640, gather: 3740, scatter: 4600, bytes: 512 },
  ...{ wide_8: 2180, wide_16: 6140, wide_16_broadcast: 2180, branch: 2900 },
  ...{ uneven_loop: 3580, skipping_loop: 11_600, long_loop: 3_360_000, many_groups: 3_850_000 },
  ...{ tile_columns: 15_900, local_stride_2: 128, local_broadcast: 384, local_gather: 304 },
  ...{ local_branch: 128, local_8_stride_2: 256, local_8_pairs: 128, local_8_gather: 514 },
  ...{ local_16_stride_4: 1540, local_16_broadcast: 768, local_16_gather: 874, local_tree: 1680 },
};

const { engine } = useEngine('pocl');

test("a CPU gives the GPU's sectors and conflicts", { timeout: 600_000 }, async () => {
  const names = Object.keys(COUNTED);
  const file = writeJob(openclSource(names), patternJob(names));
  const { lines } = (await profileJob(engine, { file, model: 'nvidia' })).profile;
  const ratios = names.map((name, i) => {
    const figure = lines[i][PATTERNS[name].includes('LOCAL') ? 'bankConflicts' : 'sectors'];
    return [name, figure / COUNTED[name]] as const;
  });
  expect(ratios.filter(([, ratio]) => !(Math.abs(ratio - 1) < 0.05))).toEqual([]);
});
