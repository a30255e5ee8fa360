declare module '*.css';

/** Made by the build, from every `renderer/NAME/feature.ts(x)`. */
declare module 'clwb:features' {
  const modules: readonly { feature: import('./feature').Feature }[];
  export default modules;
}

declare module '*.md' {
  const text: string;
  export default text;
}

/** Made by the build: the text of each page of `docs/`, and the address of each picture. */
declare module 'clwb:manual' {
  const files: Readonly<Record<string, string>>;
  export default files;
}

/** The address of the file, which the build copies. */
declare module '@wasm-fmt/clang-format/wasm' {
  const address: string;
  export default address;
}
