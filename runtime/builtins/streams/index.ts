export {
  streamCons,
  streamDrop,
  streamEach,
  streamFold,
  streamMap,
  streamNil,
  streamTake,
  streamToList,
} from './streams.ts';
