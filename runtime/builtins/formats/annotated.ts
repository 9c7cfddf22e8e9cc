import type { MaybePromise } from '../../base/maybe-promise.ts';
import type { Site } from '../../base/site.ts';
import type { Context } from '../../core/context.ts';
import type { TypeDescriptor } from '../../features/validation/descriptor.ts';
import type { Value } from '../../values/value.ts';
import { decodeAndConvert, decodeAndValidate, decodeSharedAndValidate } from '../input/annotated-decoders.ts';
import { fromDotenv, fromJsonc, fromToml, fromYaml, fromYamlDocuments } from './decoders.ts';

export function fromJsoncAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeAndValidate(cx, fromJsonc, type, at);
}

export function fromYamlAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeSharedAndValidate(cx, fromYaml, type, at);
}

export function fromYamlDocumentsAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeSharedAndValidate(cx, fromYamlDocuments, type, at);
}

export function fromTomlAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeAndValidate(cx, fromToml, type, at);
}

export function fromDotenvAs(cx: Context, type: TypeDescriptor, at: Site): MaybePromise<Value> {
  return decodeAndConvert(cx, fromDotenv, type, at);
}
