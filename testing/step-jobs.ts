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
