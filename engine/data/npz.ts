import { unzipSync, Zip, ZipPassThrough, type UnzipFileInfo } from 'fflate';
import { formatBytes } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail, messageOf, ProblemError, unlessRefused } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { didYouMean } from '../../shared/text/suggest';
import type { Codec } from './codec';
import { listNames } from './column-names';
import type { Bytes, InputFile } from './files';
import { openNpy, writeNpy } from './npy';
import { isExpectation, MAX_FIXES, optionFix, type Reading } from './reading';
import { readRecords, summarize } from './records';
import { sampleRecords } from './records-sample';

function checkSize(subject: string, bytes: number, advice: string): void {
  if (bytes <= LIMITS.archiveBytes) return;
  const limit = `The limit for .npz is ${formatBytes(LIMITS.archiveBytes)}.`;
  fail('input', `${subject} is ${formatBytes(bytes)}. ${limit} ${advice}`);
}

const UNZIP = 'Unzip it, and read its .npy files.';

/** A zip archive of .npy files, as `numpy.savez` and `numpy.savez_compressed` write. */
class Archive {
  /** As NumPy calls them, without `.npy`. */
  readonly members: string[] = [];
  private readonly bytes: Buffer;

  constructor(readonly file: InputFile) {
    checkSize(file.name, file.size, UNZIP);
    this.bytes = file.bytes(0, file.size);
    this.unzip(({ name }) => {
      if (name.endsWith('.npy')) this.members.push(name.slice(0, -'.npy'.length));
      return false;
    });
    if (!this.members.length) fail('input', `${file.name} has no array in it.`);
  }

  open(member: string): Bytes {
    const name = `${member} in ${this.file.name}`;
    const [contents] = Object.values(
      this.unzip((entry) => {
        if (entry.name !== `${member}.npy`) return false;
        checkSize(name, entry.originalSize, UNZIP);
        return true;
      }),
    );
    const all = Buffer.from(contents!.buffer, contents!.byteOffset, contents!.length);
    return {
      name,
      size: all.length,
      bytes: (position, most) => all.subarray(position, position + most),
      read(target, position) {
        all.copy(new Uint8Array(target.buffer, target.byteOffset, target.byteLength), 0, position);
        return target;
      },
    };
  }

  private unzip(filter: (entry: UnzipFileInfo) => boolean) {
    try {
      return unzipSync(this.bytes, { filter });
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      return fail('input', `${this.file.name} is damaged, or no .npz file (${messageOf(error)}).`);
    }
  }
}

function findMember({ members }: Archive, buffer: string, reading: Reading): string | undefined {
  // An archive may hold a buffer's input under its name, and its result under another.
  const usual = members.length === 1 ? members[0] : isExpectation(reading) ? undefined : buffer;
  const { member = usual } = reading;
  return members.find((name) => name === member);
}

function chooseMember(archive: Archive, buffer: string, reading: Reading): string {
  const { file, members } = archive;
  const member = findMember(archive, buffer, reading);
  if (member !== undefined) return member;
  const message =
    reading.member === undefined
      ? `${file.name} holds the arrays ${listNames(members)}. Choose one with "member".`
      : `${file.name} has no array ${quote(reading.member)}.${didYouMean(reading.member, members) || ` It has: ${listNames(members)}.`}`;
  const fixes = members
    .slice(0, MAX_FIXES)
    .map((member) => optionFix(reading, `Read ${member}`, { member }));
  return fail('input', message, { fixes });
}

export const npz: Codec = {
  describe(file, reading) {
    const archive = new Archive(file);
    if (reading)
      return summarize(openNpy(archive.open(chooseMember(archive, reading.buffer, reading))));
    let refusal: unknown;
    const members = archive.members.flatMap((member) => {
      try {
        return { member, ...summarize(openNpy(archive.open(member))) };
      } catch (error) {
        // Labels and settings are often saved beside the numbers.
        refusal ??= error;
        return [];
      }
    });
    if (!members.length) throw refusal;
    return { members };
  },

  sample(file, reading, type) {
    const archive = new Archive(file);
    const member = findMember(archive, reading.buffer, reading);
    const found =
      member && unlessRefused(() => sampleRecords(openNpy(archive.open(member)), reading, type));
    return { ...(found || {}), members: archive.members, member };
  },

  read(file, buffer, reading) {
    const archive = new Archive(file);
    const member = archive.open(chooseMember(archive, buffer.name, reading));
    return readRecords(openNpy(member), buffer, reading);
  },

  write(contents, write) {
    checkSize(contents.name, contents.length * contents.type.size, 'Save it as .npy.');
    let failure: unknown;
    const zip = new Zip((error, bytes) => {
      try {
        if (error) throw error;
        write(bytes);
      } catch (thrown) {
        failure ??= thrown;
      }
    });
    const member = new ZipPassThrough(`${contents.name}.npy`);
    zip.add(member);
    writeNpy(contents, (data) =>
      member.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength)),
    );
    member.push(new Uint8Array(), true);
    zip.end();
    if (failure) throw failure;
  },
};
