import type { Topic } from '../builtin.ts';

export const FORMATS: Topic = {
  title: 'Configuration formats',
  builtins: [],
};
