import { explainTopic, formatTopicIndex, findNearestTopic } from '../check/explain/index.ts';
import { InputError } from '../link/input-error.ts';
import { STDOUT, writeText } from './terminal.ts';

export function runExplainCommand(topic: string | undefined): number {
  writeText(
    STDOUT,
    topic === undefined ? formatTopicIndex() : (explainTopic(topic) ?? throwUnknownTopic(topic)),
  );
  return 0;
}

function throwUnknownTopic(topic: string): never {
  const nearest = findNearestTopic(topic);
  const hint = nearest === undefined ? '`ralc explain` lists all topics' : `did you mean '${nearest}'?`;
  throw new InputError(`'${topic}' is neither a diagnostic code nor a standard library name; ${hint}`);
}
