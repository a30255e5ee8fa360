export type HostLanguage = 'python' | 'c' | 'rust';

const EXTENSIONS: Record<HostLanguage, readonly string[]> = {
  python: ['py', 'pyw', 'pyx'],
  c: ['c', 'cc', 'cpp', 'cxx', 'cu', 'm', 'mm', 'h', 'hh', 'hpp', 'hxx', 'inc', 'inl'],
  rust: ['rs'],
};

export const HOST_EXTENSIONS = Object.values(EXTENSIONS).flat();

/** The language that a file's name suggests. A file in C's family may yet be plain OpenCL C. */
export function hostLanguageOf(path: string): HostLanguage | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]!.toLowerCase() ?? '';
  const languages = Object.keys(EXTENSIONS) as HostLanguage[];
  return languages.find((language) => EXTENSIONS[language].includes(extension));
}

/** Reads `host.py#BLUR` as a file and the name of one of its strings. */
export function splitSourceName(source: string): { file: string; name?: string } {
  const [, file = '', name] = /^(.+)#([\p{L}_][\p{L}\d_]*)$/su.exec(source) ?? [];
  return hostLanguageOf(file) ? { file, name } : { file: source };
}

export const sourceName = (file: string, name?: string): string =>
  name ? `${file}#${name}` : file;
