import type { Topic } from '../builtin.ts';

export const NETWORK: Topic = {
  title: 'Network',
  builtins: [],
};
