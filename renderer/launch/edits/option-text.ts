const STANDARD = /(^|\s+)-cl-std=(\S*)/g;

/** The language version that build options ask for, such as `CL2.0`. The last one counts. */
export const standardOf = (options = ''): string =>
  [...options.matchAll(STANDARD)].at(-1)?.[2] ?? '';

export const withStandard = (options: string | undefined, standard: string): string | undefined =>
  [options?.replace(STANDARD, '').trim(), standard && `-cl-std=${standard}`]
    .filter(Boolean)
    .join(' ') || undefined;
