import { fs, getErrorDescription, writeAll } from '../../os/descriptors.ts';
import { reserveBytes, writeOutput, type Call } from './call.ts';
import { TEE } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';
import { mayBeSameFile, readTargetStats, resolveOperand } from './files.ts';
import { withInputs, type Input } from './input.ts';

export const getTeeUtility = /* @__PURE__ */ defineUtility(TEE, (call) =>
  withInputs(call, [], ([input]) => copyInput(call, input!)),
);

function copyInput(call: Call, input: Input): number {
  const { cx, at, options, operands } = call;
  const content = input.read(0, input.size);
  const paths = operands.map((operand) => resolveOperand(call, operand));
  for (const stats of paths.map((path) => readTargetStats(path))) {
    if (stats && (!stats.isFile() || mayBeSameFile(stats, input.stats))) decline();
    reserveBytes(call, input.size + (options.has('-a') ? 0 : (stats?.size ?? 0)));
  }
  const descriptors: number[] = [];
  try {
    // If one fails, the system's program opens the others again, with the same result.
    for (const path of paths) descriptors.push(fs.openSync(path, options.has('-a') ? 'a' : 'w'));
    input.consume?.(input.size);
    let status = 0;
    for (const [index, descriptor] of descriptors.entries()) {
      try {
        writeAll(descriptor, content);
      } catch (error) {
        cx.stderr.write(cx, `tee: cannot write to ${operands[index]}: ${getErrorDescription(error)}\n`, at);
        status = 1;
      }
    }
    writeOutput(call, content);
    return status;
  } finally {
    for (const descriptor of descriptors) fs.closeSync(descriptor);
  }
}
