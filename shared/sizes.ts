/** The elements of a shape or a region, or the work-items of a launch's sizes. */
export const volumeOf = (sizes: readonly number[]): number => sizes.reduce((a, b) => a * b, 1);

export const powerOfTwoUpTo = (most: number): number => 2 ** Math.floor(Math.log2(most));
