/** A format that people bring, and that is not read. */
export interface ForeignFormat {
  readonly title: string;
  readonly advice: string;
  readonly extension: RegExp;
  /** Of its first bytes, a character each. */
  readonly signature?: RegExp;
}

const [AS_PNG, AS_CSV, AS_NPY] = ['.png', '.csv', '.npy'].map((to) => `Convert it to ${to}.`) as [
  string,
  string,
  string,
];

/* eslint-disable no-control-regex -- Signatures are bytes. */
const FOREIGN: readonly ForeignFormat[] = [
  {
    title: 'a JPEG picture',
    advice: AS_PNG,
    extension: /^(jpe?g|jfif)$/,
    signature: /^\xff\xd8\xff[\xdb\xe0-\xef]/,
  },
  { title: 'a GIF picture', advice: AS_PNG, extension: /^gif$/, signature: /^GIF8[79]a/ },
  {
    title: 'a BMP picture',
    advice: AS_PNG,
    extension: /^bmp$/,
    signature: /^BM[^]{4}\0{4}[^]{2}\0\0[\x0c-\x7c]\0{3}/,
  },
  { title: 'a TIFF picture', advice: AS_PNG, extension: /^tiff?$/, signature: /^(II\*\0|MM\0\*)/ },
  { title: 'a WebP picture', advice: AS_PNG, extension: /^webp$/, signature: /^RIFF[^]{4}WEBP/ },
  { title: 'a Netpbm picture', advice: AS_PNG, extension: /^p[bgnp]m$/ },
  { title: 'a picture', advice: AS_PNG, extension: /^(heic|avif|tga|svg|jxl|dds)$/ },
  { title: 'a picture of floats', advice: AS_NPY, extension: /^(exr|hdr|pfm|fits)$/ },
  {
    title: 'a spreadsheet',
    advice: AS_CSV,
    extension: /^(xls[xmb]?|ods|numbers)$/,
    signature: /^\xd0\xcf\x11\xe0/,
  },
  {
    title: 'an HDF5 or netCDF file',
    advice: AS_NPY,
    extension: /^(h5|hdf5?|nc)$/,
    signature: /^\x89HDF\r\n/,
  },
  {
    title: 'a MATLAB file',
    advice: AS_NPY,
    extension: /^mat$/,
    signature: /^MATLAB \d\.\d MAT-file/,
  },
  { title: 'a Parquet or Arrow file', advice: AS_NPY, extension: /^(parquet|arrow|feather)$/ },
  {
    title: 'a saved Python object or tensor',
    advice: AS_NPY,
    extension: /^(pkl|pickle|pth?|safetensors)$/,
  },
  {
    title: 'a sound file',
    advice: AS_NPY,
    extension: /^(wav|mp3|flac|ogg)$/,
    signature: /^RIFF[^]{4}WAVE/,
  },
  {
    title: 'a JSON file',
    advice: 'Convert it to .csv, or put its numbers in "values".',
    extension: /^json$/,
  },
  {
    title: 'a compressed file',
    advice: 'Unpack it first.',
    extension: /^(t?gz|bz2|xz|zst|7z|zip)$/,
    signature: /^\x1f\x8b\x08/,
  },
];

/** By a file's name. */
export function describeForeign(name: string): ForeignFormat | undefined {
  const extension = /\.(\w+)$/.exec(name.toLowerCase())?.[1] ?? '';
  return FOREIGN.find((format) => format.extension.test(extension));
}

export const foreignBeginning = (lead: string): ForeignFormat | undefined =>
  FOREIGN.find(({ signature }) => signature?.test(lead));
