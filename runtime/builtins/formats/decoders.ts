import { andThen, type MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import { registerSecretVariables } from '../../core/secrets.ts';
import { getSortedEntries } from '../../values/map.ts';
import type { Value } from '../../values/value.ts';
import { decodeDocument } from '../codecs/decoders.ts';
import { parseDotenv } from './dotenv.ts';
import { parseJsonc } from './jsonc.ts';
import { Source } from './source.ts';
import { parseToml } from './toml/parse.ts';
import { parseYaml } from './yaml/parse.ts';

function decodeInput<T>(cx: Context, parse: (source: Source) => T, at: Site): MaybePromise<T> {
  return decodeDocument(cx, (text, site) => parse(new Source(text, site)), at);
}

export function fromJsonc(cx: Context, at: Site): MaybePromise<Value> {
  return decodeInput(cx, parseJsonc, at);
}

export function fromYaml(cx: Context, at: Site): MaybePromise<Value> {
  return decodeInput(cx, parseSingleDocument, at);
}

function parseSingleDocument(source: Source): Value {
  const [first, second] = parseYaml(source);
  if (!second) return first?.value ?? null;
  const hint = '`from-yaml-documents` reads a list of documents';
  throw source.createFailure('expected one document, found a second', second.offset, hint);
}

export function fromYamlDocuments(cx: Context, at: Site): MaybePromise<Value> {
  return decodeInput(cx, (source) => parseYaml(source).map((root) => root.value), at);
}

export function fromToml(cx: Context, at: Site): MaybePromise<Value> {
  return decodeInput(cx, parseToml, at);
}

export function fromDotenv(cx: Context, at: Site): MaybePromise<Value> {
  return andThen(decodeInput(cx, parseDotenv, at), (variables) => {
    registerSecretVariables(
      cx.run,
      Object.fromEntries(getSortedEntries(variables)) as Record<string, string>,
    );
    return variables;
  });
}
