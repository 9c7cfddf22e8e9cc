import { isTextKind } from '../check/gate/text-operands.ts';
import { printArgumentType } from '../shapes/typescript.ts';
import type { Constraints } from './constraints.ts';

/** The declarations of the helper types, which a file includes if it uses them. */
const HELPER_TYPES = {
  ModuleFunction: `/** A function of this module. */
type ModuleFunction<Signature, WithBigint = Signature> = RalFunction<Signature, WithBigint, CommandName>;`,
  CommandArgument: `/** A value that can be one argument of an external command. */
type CommandArgument = ${printArgumentType()};`,
  TextValue: `/** A value that can be part of a string, or the target of a redirect. */
type TextValue = ${printArgumentType(isTextKind)};`,
  OptionArgument: `/** An Option: its value, \`null\` or \`undefined\` for none, or the variant that ral returns. */
type OptionArgument<T> = T | null | undefined | { tag: "just"; payload: T } | { tag: "none"; payload?: null };`,
};

/** The state shared by all types in one declaration file. */
export class DeclarationFile {
  /** The type alias declarations. */
  readonly aliases: string[] = [];
  /** The names of the runtime types that the file references. */
  readonly imports = new Set<string>();
  private aliasCount = 0;

  constructor(readonly constraints: Constraints) {}

  includeHelperType(name: keyof typeof HELPER_TYPES): string {
    if (!this.aliases.includes(HELPER_TYPES[name])) this.aliases.push(HELPER_TYPES[name]);
    return name;
  }

  importType(name: string): string {
    this.imports.add(name);
    return name;
  }

  createAliasName(): string {
    return `Shape${++this.aliasCount}`;
  }
}
