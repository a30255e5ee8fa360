/** A kernel and buffers whose results show the order in which steps ran. */
export const SOURCE = `
__kernel void step_of(__global int *x, int by, int add) {
  x[get_global_id(0)] = x[get_global_id(0)] * by + add;
}`;

export const mad = (x: string, by: number, add: number, keys = {}) => ({
  kernel: 'step_of',
  global: [4],
  args: [x, by, add],
  ...keys,
});

type Shape = (number | string)[];
export const counting = (...shape: Shape) => ({ type: 'int', shape, init: { expr: 'i + 1' } });
export const zeros = (...shape: Shape) => ({ type: 'int', shape });

/** Every kind of transfer, between the images `p` and `q` and the buffers `row` and `seen`. */
export const IMAGE_STEPS = [
  { fill: 'q', value: 9, region: [1, 3] },
  { write: 'q', origin: [1, 0], region: [1, 1], data: { fill: 8 } },
  { copy: 'p', origin: [0, 2], to: 'q', toOrigin: [0, 1] },
  { copy: 'q', origin: [1, 0], to: 'row' },
  { copy: 'row', to: 'p', region: [1, 2], toOrigin: [0, 1] },
  { read: 'p', origin: [0, 1], to: 'seen', toOrigin: [0, 0] },
  { map: 'q', origin: [0, 2], data: { expr: '30 + i' } },
  { unmap: 'q' },
];
