import { generate } from 'astring';
import type * as es from 'estree';
import * as b from './builders.ts';
import { RUNTIME } from './prelude.ts';
import type { Unit } from './unit.ts';

/** The body of a function of one parameter, `runtime`, that returns the unit's entry. */
export function printFunction({ statements, entry, runtimeNames }: Unit): string {
  // A module namespace consists of getters. A plain object of the used members lets V8 inline the calls.
  const used = [...runtimeNames].map((name) => b.property(name, b.member(b.id('runtime'), name)));
  const body: es.Statement[] = [
    b.expressionStatement(b.literal('use strict')),
    b.declareVariable('const', b.id(RUNTIME), b.object(used)),
    ...statements,
    b.returnStatement(entry),
  ];
  return generate(b.program(body));
}
