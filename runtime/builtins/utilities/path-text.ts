import { getLastComponent, removeLastComponent } from '../files/path-components.ts';
import { writeOutput, type Call, type Result } from './call.ts';
import { BASENAME, DIRNAME } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';

export const getBasenameUtility = /* @__PURE__ */ defineUtility(BASENAME, (call) => {
  const { options, operands } = call;
  const hasMultiplePaths = options.has('-a') || options.has('-s');
  if (!hasMultiplePaths && operands.length > 2) decline();
  const suffix = hasMultiplePaths ? options.get('-s') : operands[1];
  return writeLines(call, hasMultiplePaths ? operands : operands.slice(0, 1), (path) => {
    const name = getLastComponent(path);
    return suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
  });
});

export const getDirnameUtility = /* @__PURE__ */ defineUtility(DIRNAME, (call) =>
  writeLines(call, call.operands, removeLastComponent),
);

function writeLines(call: Call, paths: readonly string[], transform: (path: string) => string): Result {
  if (paths.length === 0) decline();
  const terminator = call.options.has('-z') ? '\0' : '\n';
  let output = '';
  for (const path of paths) output += transform(path) + terminator;
  return writeOutput(call, output);
}
