declare module '*.css';

/** Made by the build, from every `renderer/NAME/feature.ts(x)`. */
declare module 'clwb:features' {
  const modules: readonly { feature: import('./feature').Feature }[];
  export default modules;
}

/** The address of the file, which the build copies. */
declare module '@wasm-fmt/clang-format/wasm' {
  const address: string;
  export default address;
}
