/** A data URL, which the build makes of the file. */
declare module '*.png' {
  const address: string;
  export default address;
}
