/** How many runs of the steps an exported program times. */
export const TIMED_RUNS = { usual: 20, most: 100_000 };

/** What the heading of a program says of its options. */
export const OPTIONS_HELP = [
  `--time           runs the steps ${TIMED_RUNS.usual} more times, and prints the time of each kernel`,
  '--runs COUNT     does that so many times',
  '--dump FOLDER    writes each buffer there, as the bytes that the steps leave in it',
];
