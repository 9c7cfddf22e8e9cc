import { Failure } from '../../base/failure.ts';
import type { Site } from '../../base/site.ts';
import { getErrorDescription, fs } from '../../os/descriptors.ts';
import { SpoolFile, type SpoolRange } from '../../os/spool-file.ts';
import { openUnlinkedFile } from '../../os/temporary-file.ts';

/** The buffered output of jobs, in a file without a name, which is created by the first `append`. */
export class OutputSpool {
  private file: SpoolFile | undefined = undefined;

  append(bytes: Uint8Array, at: Site): SpoolRange {
    const directory = process.getBuiltinModule('node:os').tmpdir();
    try {
      return (this.file ??= new SpoolFile(openUnlinkedFile(directory))).append(bytes);
    } catch (error) {
      throw new Failure(`cannot buffer output in ${directory}: ${getErrorDescription(error)}`, at, {
        hint: 'set TMPDIR to a writable directory with free space, or redirect the output to a file',
      });
    }
  }

  read(range: SpoolRange): Uint8Array {
    return this.file!.read(range);
  }

  close(): void {
    if (this.file) fs.closeSync(this.file.descriptor);
    this.file = undefined;
  }
}
