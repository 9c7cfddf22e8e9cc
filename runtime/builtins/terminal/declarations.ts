import type { Topic } from '../builtin.ts';

export const TERMINAL: Topic = {
  title: 'Terminal',
  builtins: [],
};
