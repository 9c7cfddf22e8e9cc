import { fs, readChunk } from '../../os/descriptors.ts';
import { createDescriptorSource } from '../../io/standard-streams.ts';
import { MAX_BYTE_COUNT, writeChunks, writeOutput, type Call } from './call.ts';
import { CAT } from './catalog.ts';
import { decline, tryInProcess } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { mayBeSameFile, openOperand, resolveOperand } from './files.ts';
import { withInputs } from './input.ts';
import { yieldAfterChunk } from './streams.ts';

export const getCatUtility = /* @__PURE__ */ defineUtility(CAT, (call) =>
  withInputs(call, call.operands, (inputs) => {
    const { stdout } = call.cx;
    const isOneLargeFile = inputs.length === 1 && !inputs[0]!.consume && inputs[0]!.size > MAX_BYTE_COUNT;
    if (isOneLargeFile && stdout.isInMemory?.())
      return copyToPipe(call, openOperand(resolveOperand(call, call.operands[0]!), fs.constants.O_RDONLY));
    const outputStats = stdout.descriptor === undefined ? undefined : fs.fstatSync(stdout.descriptor);
    if (inputs.some(({ stats }) => stats && mayBeSameFile(stats, outputStats))) decline();
    const contents = inputs.map((input) => input.read(0, input.size));
    for (const input of inputs) input.consume?.(input.size);
    return writeChunks(call, contents);
  }),
);

/**
 * Copies the file on `descriptor` while the next stage reads it in process, and then closes it. Once a child
 * reads the pipe, or a read fails, the system's program continues from the same offset.
 */
async function copyToPipe(call: Call, descriptor: number): Promise<number> {
  const { cx, spawn } = call;
  try {
    for (let chunk; cx.stdout.isInMemory!() && (chunk = tryInProcess(() => readChunk(descriptor)));) {
      if (chunk.length === 0) return 0;
      writeOutput(call, chunk);
      await yieldAfterChunk(call);
    }
    await spawn(cx.with({ stdin: createDescriptorSource(descriptor) }), [CAT.name]);
    return 0;
  } finally {
    fs.closeSync(descriptor);
  }
}
