import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';

const SYSTEM_VENDORS = '/etc/OpenCL/vendors';

const libraryIn = (icdFile: string): Promise<string> =>
  readFile(icdFile, 'utf8').then(
    (text) => text.trim().split(/\r?\n/)[0] ?? '',
    () => '',
  );

/** `OCL_ICD_VENDORS` names a folder of `.icd` files or, for ocl-icd, one such file or a library. */
async function vendorLibraries(): Promise<string[]> {
  const folder = process.env.OPENCL_VENDOR_PATH || SYSTEM_VENDORS;
  const vendors = process.env.OCL_ICD_VENDORS || folder;
  if (vendors.endsWith('.icd')) {
    return [await libraryIn(vendors.includes('/') ? vendors : join(folder, vendors))];
  }
  if (/\.so(\.\d+)*$/.test(vendors)) return [vendors];
  const names = await readdir(vendors).catch(() => []);
  const files = names.filter((name) => name.endsWith('.icd')).sort();
  return Promise.all(files.map((name) => libraryIn(join(vendors, name))));
}

/** The driver libraries that the loader would load on Linux. Other systems don't list them in files. */
export async function installedDrivers(): Promise<string[]> {
  if (process.platform !== 'linux') return [];
  const named = process.env.OCL_ICD_FILENAMES?.split(':') ?? [];
  const libraries = [...named, ...(await vendorLibraries())].filter(Boolean);
  // A worker has its own working directory.
  return [...new Set(libraries.map((name) => (name.includes('/') ? resolve(name) : name)))];
}
