import type { Stats } from 'node:fs';
import { processState } from '../base/process-state.ts';
import type { ProcessBackend } from './backend.ts';
import { fs } from './descriptors.ts';
import { trySystemCall } from './errors.ts';
import { copyRange, overwriteFile, syncFile } from './file-copy.ts';
import { copyMetadata, readMetadata, type FileMetadata } from './file-metadata.ts';
import type { FileOperations } from './file-operations.ts';
import { openParentDirectory, splitPath, type ParentDirectory } from './parent-directory.ts';
import {
  createStagingFile,
  createTemporaryPath,
  DEFAULT_MODE,
  openLinkableFile,
  openUnlinkedFile,
  PRIVATE_MODE,
  removeFile,
  tryTemporaryDirectories,
} from './temporary-file.ts';

const SET_ID_BITS = 0o6000;
/** Loading the addon takes about as long as copying this many bytes, or `NEW_FILE_COST` bytes per file. */
const COPY_BUDGET = 8_388_608;
const NEW_FILE_COST = 65_536;

/**
 * Stages output in a file without a name. `commit` renames it over the destination if the new inode can be
 * equivalent to the old one, and otherwise copies it into the old inode.
 */
export class AtomicFileWriter {
  /** The caller closes it, after `commit` or `saveAs`. */
  readonly descriptor: number;
  /** `descriptor` was opened with `O_TMPFILE` in `directory`. */
  readonly #isLinkable: boolean;
  readonly #directory: ParentDirectory;
  /**
   * Resolves to the destination until `discardUnlessCommitted`, even after a `cd` or a rename of its
   * directory.
   */
  readonly path: string;
  /** The metadata of the destination before the command ran, if it existed. */
  readonly #initialMetadata: FileMetadata | undefined;

  constructor(
    destination: string,
    private readonly getBackend: () => ProcessBackend,
  ) {
    this.#directory = openParentDirectory(destination);
    try {
      this.path = this.#directory.resolve(destination);
      this.#initialMetadata = this.#readDestinationMetadata();
      // A rename would bypass the permissions of the destination.
      if (this.#initialMetadata) fs.accessSync(this.path, fs.constants.W_OK);
      const mode = this.#initialMetadata ? PRIVATE_MODE : DEFAULT_MODE;
      const linkableDescriptor = openLinkableFile(this.#directory.path, mode);
      this.#isLinkable = linkableDescriptor !== undefined;
      this.descriptor = linkableDescriptor ?? this.#openUnlinkedStagingFile();
    } catch (error) {
      this.#directory.close();
      throw error;
    }
  }

  async commit(): Promise<void> {
    // The command may have created, removed or changed the destination.
    const metadata = this.#readDestinationMetadata();
    if (!metadata) return this.#createFile(this.path, this.#initialMetadata);
    if (!(await this.#tryRenameOver(metadata))) await overwriteFile(this.descriptor, this.path);
  }

  /**
   * Saves the staged bytes as the file `path`, with no wider access than the destination, which is unchanged.
   * It replaces a symbolic link at `path`, and does not follow it.
   */
  async saveAs(path: string): Promise<void> {
    this.#createFile(this.#directory.resolve(path), this.#readDestinationMetadata() ?? this.#initialMetadata);
  }

  /** Call this last. The kernel frees uncommitted output when `descriptor` is closed. */
  discardUnlessCommitted(): void {
    this.#directory.close();
  }

  #getFileOperations(): FileOperations | undefined {
    return process.platform === 'linux' ? this.getBackend().files : undefined;
  }

  #readDestinationMetadata(): FileMetadata | undefined {
    const stats = fs.lstatSync(this.path, { throwIfNoEntry: false });
    return stats?.isFile() ? readMetadata(this.path, stats, this.#getFileOperations()) : undefined;
  }

  #openUnlinkedStagingFile(): number {
    try {
      return openUnlinkedFile(this.#directory.path);
    } catch (error) {
      // An existing file can be writable in a directory that is not.
      if (!this.#initialMetadata) throw error;
      return tryTemporaryDirectories(openUnlinkedFile);
    }
  }

  /** Creates `path` atomically, with as much of `metadata` as can be copied. */
  #createFile(path: string, metadata: FileMetadata | undefined): void {
    const files = metadata ? this.#getFileOperations() : this.#getFileOperationsForNewFile();
    const canLink = files !== undefined && this.#canLink(metadata);
    // A link is atomic too, but fails if `path` exists.
    if (canLink && !metadata && this.#tryLink(path, files)) return;
    const temporaryPath = createTemporaryPath(splitPath(path).directory);
    const isLinked = canLink && this.#tryLink(temporaryPath, files);
    const descriptor = isLinked ? this.descriptor : this.#copyTo(temporaryPath, metadata);
    try {
      if (metadata) copyMetadata(descriptor, metadata, files);
      fs.renameSync(temporaryPath, path);
    } catch (error) {
      removeFile(temporaryPath);
      throw error;
    } finally {
      if (!isLinked) fs.closeSync(descriptor);
    }
  }

  /** Node cannot link a descriptor, but copying a few small files is faster than loading the addon. */
  #getFileOperationsForNewFile(): FileOperations | undefined {
    if (processState.fileOperations) return processState.fileOperations;
    const cost = NEW_FILE_COST + fs.fstatSync(this.descriptor).size;
    processState.remainingCopyBudget = (processState.remainingCopyBudget ?? COPY_BUDGET) - cost;
    return processState.remainingCopyBudget < 0 ? this.#getFileOperations() : undefined;
  }

  /** Returns false, with the destination unchanged, if its inode must be kept or cannot be replaced. */
  async #tryRenameOver(metadata: FileMetadata): Promise<boolean> {
    const files = this.#getFileOperations();
    if (!files || !metadata.attributes || isInodeSignificant(metadata.stats)) return false;
    const temporaryPath = createTemporaryPath(this.#directory.path);
    const canLink = this.#canLink(metadata);
    const descriptor = canLink ? this.descriptor : trySystemCall(() => this.#copyTo(temporaryPath, metadata));
    if (descriptor === undefined) return false;
    let isRenamed = false;
    try {
      if (!copyMetadata(descriptor, metadata, files)) return false;
      if (metadata.stats.size > 0) await syncFile(descriptor);
      // Checked last, since another process may lock the file during the sync.
      if (this.#isDestinationInUse(files) || (canLink && !this.#tryLink(temporaryPath, files))) return false;
      // Fails with EBUSY on a mount point.
      isRenamed = isSuccessful(() => fs.renameSync(temporaryPath, this.path));
      return isRenamed;
    } finally {
      if (!isRenamed) removeFile(temporaryPath);
      if (!canLink) fs.closeSync(descriptor);
    }
  }

  /** A process that has locked the destination, or is writing to it, would be left with an unlinked inode. */
  #isDestinationInUse(files: FileOperations): boolean {
    const descriptor = trySystemCall(() => fs.openSync(this.path, fs.constants.O_NONBLOCK));
    if (descriptor === undefined) return true;
    try {
      // Network file systems, which have no `O_TMPFILE`, reject leases even on files that are not open.
      return files.isLocked(descriptor) || (this.#isLinkable && files.isOpenForWriting(descriptor));
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** `metadata` can be copied only to a private file, which the staged file is if the destination existed. */
  #canLink(metadata: FileMetadata | undefined): boolean {
    return this.#isLinkable && (!metadata || this.#initialMetadata !== undefined);
  }

  #tryLink(path: string, files: FileOperations): boolean {
    return isSuccessful(() => files.linkDescriptor(this.descriptor, path));
  }

  /** Copies the staged bytes to the new file `path`, and returns its descriptor. */
  #copyTo(path: string, metadata: FileMetadata | undefined): number {
    return createStagingFile(path, metadata ? PRIVATE_MODE : DEFAULT_MODE, (descriptor) =>
      copyRange(this.descriptor, descriptor, 0, fs.fstatSync(this.descriptor).size),
    );
  }
}

/** Other hard links must see the new content, and the kernel decides whether a write clears set-ID bits. */
function isInodeSignificant({ nlink, mode }: Stats): boolean {
  return nlink > 1 || (mode & SET_ID_BITS) !== 0;
}

function isSuccessful(operation: () => void): boolean {
  return trySystemCall(() => (operation(), true)) ?? false;
}
