import type * as es from 'estree';
import type { FunctionRange, Site } from '../../runtime/base/site.ts';
import type { SourceFile } from '../syntax/diagnostic.ts';
import type * as ir from '../lower/ir.ts';
import * as b from './builders.ts';

/** The identifier of the runtime namespace in emitted code. */
export const RUNTIME = 'ral';

export function createRuntimeMember(name: string): es.MemberExpression {
  return b.member(b.id(RUNTIME), name);
}

/** The deduplicated constants that precede a program's code, and the runtime members that it references. */
export class Prelude {
  readonly statements: es.Statement[] = [];
  readonly runtimeNames = new Set<string>();
  /** The name of the constant for each referenced source file. */
  private readonly files = new Map<SourceFile, string>();
  private readonly constants = new Map<string, string>();

  constructor(
    private readonly getDisplayPath: (file: SourceFile) => string,
    private readonly functionRanges: ReadonlyMap<SourceFile, readonly FunctionRange[]>,
  ) {}

  referenceRuntime(name: ir.RuntimeName): es.MemberExpression {
    this.runtimeNames.add(name);
    return createRuntimeMember(name);
  }

  referenceFile(file: SourceFile): es.Identifier {
    let name = this.files.get(file);
    if (name === undefined) {
      const fields = [
        b.property('path', b.literal(this.getDisplayPath(file))),
        b.property('text', b.literal(file.text)),
      ];
      const functions = this.functionRanges.get(file);
      if (functions) fields.push(b.property('functions', b.jsonValue(functions)));
      this.files.set(file, (name = this.declareConstant('file', b.object(fields))));
    }
    return b.id(name);
  }

  referenceSite(site: Site): es.Identifier {
    const { start, end, command, nearName } = site;
    const file = this.referenceFile(site.file);
    const name = this.internConstant(`${file.name} ${start} ${end} ${command ?? ''}`, 'at', () =>
      b.call(this.referenceRuntime('createSite'), [
        file,
        ...[start, end, command, nearName].filter((argument) => argument !== undefined).map(b.literal),
      ]),
    );
    return b.withSpan(name, site);
  }

  referenceSignature(signature: ir.Signature): es.Identifier {
    return this.internConstant(JSON.stringify(signature), 'signature', () => b.jsonValue(signature));
  }

  /** `operands` are the tag and the payload, if any. */
  referenceVariant(operands: es.Literal[]): es.Identifier {
    const key = operands.map(({ value }) => `${typeof value} ${value}`).join('\0');
    return this.internConstant(key, 'variant', () =>
      b.newExpression(this.referenceRuntime('Variant'), operands),
    );
  }

  private internConstant(key: string, namePrefix: string, build: () => es.Expression): es.Identifier {
    let name = this.constants.get(key);
    if (name === undefined) this.constants.set(key, (name = this.declareConstant(namePrefix, build())));
    return b.id(name);
  }

  private declareConstant(namePrefix: string, value: es.Expression): string {
    const name = `$${namePrefix}${this.statements.length}`;
    this.statements.push(b.declareVariable('const', b.id(name), value));
    return name;
  }
}
