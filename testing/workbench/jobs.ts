/** A kernel `k` whose body has `out` and its own index `i`, from line 3 on. */
export const kernel = (body: string): string =>
  `kernel void k(global volatile int *out) {\n  int i = get_global_id(0);\n  ${body}\n}\n`;

export const GOOD = kernel('out[i] = 4200 + i;');
export const ENDLESS = kernel('for (;;) out[i] = 1;');

/** Launches that kernel, from k.cl. */
export const JOB = {
  version: 1,
  sources: ['k.cl'],
  buffers: { out: { type: 'int', shape: [4] } },
  steps: [{ kernel: 'k', global: [4], args: ['out'] }],
};

/** k.cl and its job, with changes to the job. */
export const filesOf = (source: string, changes = {}) => ({
  'k.cl': source,
  'k.clwb.json': { ...JOB, ...changes },
});
