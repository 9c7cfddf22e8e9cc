export {
  bytesToString,
  fromBytes,
  fromCsv,
  fromJson,
  fromJsonl,
  fromLine,
  fromLines,
  fromString,
} from './decoders.ts';
export * from './encoders.ts';
export * from './line-filters.ts';
