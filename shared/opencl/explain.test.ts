import { expect, it } from 'vitest';
import { ErrorCode } from './error-codes';
import { explainError, openclProblem } from './explain';

it('gives every code a meaning, a cause and advice, whatever the call', () => {
  for (const code of Object.values(ErrorCode))
    for (const call of [undefined, 'clFlush']) {
      const { known, meaning, causes, advice } = explainError(code, call);
      expect(known && causes.length > 0 && advice.length > 0, String(code)).toBe(true);
      for (const sentence of [meaning, ...causes, ...advice]) expect(sentence).toMatch(/\S\.$/);
    }
});

it('narrows the causes to the call', () => {
  const causes = (call?) => explainError(ErrorCode.CL_OUT_OF_RESOURCES, call).causes.join(' ');
  expect(causes('clEnqueueNDRangeKernel')).toMatch(/registers/);
  expect(causes('clEnqueueNDRangeKernel')).not.toMatch(/watchdog/);
  expect(causes('clFinish')).not.toMatch(/registers/);
  expect(causes()).toMatch(/registers.*watchdog/);
});

it('points out a lost sign', () => {
  const { known, causes } = explainError(54);
  expect(known).toBe(false);
  expect(causes[0]).toContain('-54 is CL_INVALID_WORK_GROUP_SIZE');
});

it('makes a problem with the call, the name and the meaning', () => {
  expect(openclProblem(-46, 'clCreateKernel')).toMatchObject({
    kind: 'opencl',
    code: -46,
    name: 'CL_INVALID_KERNEL_NAME',
    call: 'clCreateKernel',
    message:
      'clCreateKernel failed with CL_INVALID_KERNEL_NAME (-46). The program has no kernel of that name.',
    hints: expect.arrayContaining([expect.stringContaining('misspelt')]),
  });
});

it('does not blame a null handle for -48 from clCreateKernel, which is given none', () => {
  expect(explainError(-48, 'clCreateKernel').causes).toEqual([expect.stringContaining('Apple')]);
  expect(explainError(-48, 'clSetKernelArg').causes.join()).not.toContain('Apple');
});

it.each([-5, -14, -36])('names the watchdog for %d from a wait', (code) => {
  expect(explainError(code, 'clFinish').causes.join()).toContain('watchdog');
});
