/** Edits generated JavaScript and updates its source map to match. */
import { extname } from 'node:path';
import remapping from '@jridgewell/remapping';
import MagicString from 'magic-string';
import { InputError, USAGE_STATUS } from './input-error.ts';
import type { SourceMap } from './public-types.ts';
import type { JavaScript } from './source-maps.ts';
import type { Target } from './targets.ts';

/** Prepends a shebang line to `script`, which will be written to `path`, and wraps it in `before` and `after`. */
export function addShebang(
  path: string,
  script: JavaScript,
  target: Target | undefined,
  { before = '', after = '' } = {},
): JavaScript {
  if (/\.(json|node)$/.test(path)) {
    throw new InputError(
      `cannot write '${path}': Node would not run a file named *${extname(path)}`,
      USAGE_STATUS,
    );
  }
  // Under `"type": "module"`, Node rejects an entry point with an unknown extension.
  const loaderArguments = /^(\.[cm]?js)?$/.test(extname(path))
    ? ''
    : ' -e "require(path.resolve(process.argv[1]))"';
  // Without `--`, Node would parse a script's `--env-file` argument as its own option. BusyBox's `env` has no
  // `-S`.
  const shebang = target?.isMusl ? '#!/usr/bin/env node\n' : `#!/usr/bin/env -S node${loaderArguments} --\n`;
  return editJavaScript(script, (text) => text.prepend(shebang + before).append(after));
}

export function editJavaScript(
  { code, map }: JavaScript,
  applyEdits: (text: MagicString) => void,
): JavaScript {
  const text = new MagicString(code);
  applyEdits(text);
  if (!map) return { code: text.toString() };
  const { sources, names, mappings } = text.generateDecodedMap({ source: 'edited', hires: true });
  const maps = [{ sources, names, mappings }, map].map((map) => ({ ...map, version: 3 }));
  const composed = remapping(maps as Parameters<typeof remapping>[0], () => null);
  return { code: text.toString(), map: { ...composed } as SourceMap };
}
