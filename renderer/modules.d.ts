declare module '*.css';

/** Made by the build, from every `renderer/NAME/feature.ts(x)`. */
declare module 'clwb:features' {
  const features: readonly import('./feature').Feature[];
  export default features;
}
