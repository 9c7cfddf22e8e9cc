import fc from 'fast-check';
import { PROCESS_FORMS } from './process-forms.ts';

type Type = 'Int' | 'Float' | 'Bool' | 'String' | 'List' | 'Record' | 'Function' | 'Block';

const TYPES: Type[] = ['Int', 'Float', 'Bool', 'String', 'List', 'Record', 'Function', 'Block'];

const ANNOTATIONS: Record<Type, string> = {
  Int: 'Int',
  Float: 'Float',
  Bool: 'Bool',
  String: 'String',
  List: '[Int]',
  Record: '[n: Int, x: Float = 0.5]',
  Function: '{Int -> Int}',
  Block: '{Int}',
};

interface GeneratorOptions {
  /** Whether to generate `PROCESS_FORMS`. Such a program takes a scratch directory as `$ARGS[0]`. */
  readonly usesProcesses: boolean;
}

/**
 * Generates one well-typed, terminating program from the random numbers in `choices`. It concentrates on
 * what the emitter specializes: loops, first-class functions, suspension, failures, captures, shell state
 * and Floats.
 */
class ProgramGenerator {
  private nameCount = 0;
  private scope: [string, Type][] = [];

  /** Usually false, because any read of `$STATUS` changes how the whole program is compiled. */
  private readonly readsStatus: boolean;

  constructor(
    private readonly choices: number[],
    private readonly options: GeneratorOptions,
  ) {
    this.readsStatus = this.pick([false, false, false, true]);
  }

  generateProgram() {
    return Array.from({ length: 6 }, () => this.generateStatement(3)).join('\n');
  }

  private pick<T>(alternatives: T[]): T {
    return alternatives[(this.choices.pop() ?? 0) % alternatives.length];
  }

  private withBindings(types: Type[], generateText: (...names: string[]) => string) {
    const outerScope = this.scope;
    const names = types.map(() => this.createName());
    this.scope = [...outerScope, ...names.map((name, index): [string, Type] => [name, types[index]])];
    const text = generateText(...names);
    this.scope = outerScope;
    return text;
  }

  private createName() {
    return `v${this.nameCount++}`;
  }

  private generateStatement(depth: number): string {
    if (this.options.usesProcesses && this.pick([false, true])) return this.generateProcessStatement(depth);
    const type = this.pick(TYPES);
    return this.pick([
      () => `echo ${this.pick(['', '\\\n  '])}${this.generateAtom(type, depth)}`,
      () => {
        const value = this.generateComputation(type, depth);
        const name = this.createName();
        this.scope = [...this.scope, [name, type]];
        const annotation = this.pick(['', `: ${ANNOTATIONS[type]}`]);
        return `let ${name}${annotation} = ${value}\necho $${name}`;
      },
      () => `attempt { ${this.generateDiscardedBody(depth)} }`,
      () =>
        this.pick([
          () => `cd ${this.pick(['/', '/dev', '/usr'])}`,
          () => `echo !{cwd} ${this.readsStatus ? '$STATUS' : ''}`,
          () => `if ${this.generateAtom('Bool', depth)} { ${this.generateDiscardedBody(depth)} }`,
          () =>
            `for ${this.generateAtom('List', depth)} ${this.withBindings(['Int'], (n) => `{ |${n}| ${this.generateDiscardedBody(depth)} }`)}`,
        ])(),
    ])();
  }

  /** The statement first prints `<NAME>`, so that a test can assert which forms were executed. */
  private generateProcessStatement(depth: number) {
    const [name, generateForm] = this.pick(Object.entries(PROCESS_FORMS));
    const operandDepth = Math.max(depth - 1, 0);
    const form = generateForm({
      createString: () => this.generateAtom('String', operandDepth),
      createInt: () => this.generateAtom('Int', operandDepth),
      createList: () => this.generateAtom('List', operandDepth),
      createBody: () => this.generateBody('Int', operandDepth),
      path: `"$ARGS[0]/${this.createName()}"`,
    });
    return `echo '<${name}>'\n${form}`;
  }

  private generateBody(type: Type, depth: number) {
    return this.withBindings([], () => {
      const prefix = depth > 0 && this.pick([false, true]) ? `${this.generateStatement(depth - 1)}\n` : '';
      return prefix + this.generateComputation(type, depth);
    });
  }

  /** The checker rejects a discarded value or `return`, but not a discarded call. */
  private generateDiscardedBody(depth: number) {
    return `id !{${this.generateBody('Int', depth)}}`;
  }

  private generateAtom(type: Type, depth: number): string {
    const variables = this.scope.filter((entry) => entry[1] === type).map(([name]) => `$${name}`);
    if (depth > 0 && this.pick([false, true, true])) return `!{${this.generateComputation(type, depth)}}`;
    if (variables.length > 0 && this.pick([true, true, false])) return this.pick(variables);
    return {
      Int: () => this.pick(['1', '2', '7', '0', '3037000500', '9007199254740991']),
      Float: () => this.pick(['0.5', '2.0', '1.0e200']),
      Bool: () => this.pick(['true', 'false']),
      String: () => this.pick(["'a'", "'é'", "''"]),
      List: () => this.pick(['[1, 2, 3]', '[5]']),
      Record: () => '[n: 1, x: 1.5]',
      Function: () => this.generateLambda(0),
      Block: () => `{ ${this.generateBody('Int', 0)} }`,
    }[type]();
  }

  private generateLambda(depth: number) {
    return this.withBindings(['Int'], (n) => `{ |${n}| ${this.generateBody('Int', depth)} }`);
  }

  private generateComputation(type: Type, depth: number): string {
    if (depth === 0) return `return ${this.generateAtom(type, 0)}`;
    const generateAtom = (operandType: Type) => this.generateAtom(operandType, depth - 1);
    const generateBody = (operandType: Type = type) => this.generateBody(operandType, depth - 1);
    const generateOperand = (operandType: Type) => `!{return ${generateAtom(operandType)}}`;
    const [f, g] = [this.createName(), this.createName()];
    const generateRecursion = (step: (n: string, acc: string, next: string) => string) =>
      this.withBindings(['Int', type], (n, acc) => {
        const recursiveCall = step(`$[$${n} - 1]`, `$${acc}`, generateAtom(type));
        return `{ |${n} ${acc}| if $[$${n} <= 0] { $${acc} } else { ${recursiveCall} } }`;
      });
    const genericForms = [
      () => `if ${generateAtom('Bool')} { ${generateBody()} } else { ${generateBody()} }`,
      () => `try { ${generateBody()} } { |e| echo $e[message] $e[line]\n${generateBody()} }`,
      () => `!{${generateBody()}} ? !{${generateBody()}}`,
      () =>
        `if ${generateAtom('Bool')} { fail ${this.pick(['[status: 3]', "'refused'"])} } else { ${generateBody()} }`,
      () =>
        `case \`a ${generateAtom('Int')} [\`a: ${this.withBindings(['Int'], (n) => `{ |${n}| ${generateBody()} }`)}, \`b: { |_| ${generateBody()} }]`,
      () =>
        `!{let ${f}: {Int -> ${ANNOTATIONS[type]} -> ${ANNOTATIONS[type]}} = ${generateRecursion((n, _, next) => `${f} ${n} ${next}`)}\n${f} 3 ${generateAtom(type)}}`,
      () =>
        `!{let ${f}: {[mode: 'a' | 'é' = a, k: Int = 2] -> ${ANNOTATIONS[type]}} = { |[k: ${g}]| echo $${g}\n${generateBody()} }\n` +
        `${f} [mode: "${generateOperand('String')}"]}`,
      () => `guard { ${generateBody()} } { echo cleanup }`,
      () => `within [env: [A: 1]] { ${generateBody()} }`,
      () => `!{return !{await !{spawn { ${generateBody()} }}}[value]}`,
      () =>
        `!{let ${f} = ${generateRecursion((n, _, next) => `${f} ${n} ${next}`)}\n${f} 3 ${generateAtom(type)}}`,
      () =>
        `!{let ${f} = ${generateRecursion((n, _, next) => `id !{${f} ${n} ${next}}`)}\n${f} 2 ${generateAtom(type)}}`,
      () =>
        `!{let ${f} = ${generateRecursion((n, _, next) => `!{id $${f}} ${n} ${next}`)}\n${f} 2 ${generateAtom(type)}}`,
      () =>
        `!{let ${f} = ${generateRecursion((n, _, next) => `${g} ${n} ${next}`)}\n` +
        `let ${g} = ${generateRecursion((n, acc) => `${f} ${n} ${acc}`)}\n${f} 3 ${generateAtom(type)}}`,
      () =>
        `fold ${this.withBindings([type, 'Int'], (acc, n) => `{ |${acc} ${n}| ${generateBody()} }`)} ${generateAtom(type)} ${generateAtom('List')}`,
      () =>
        `!{let ${f} = ${generateRecursion((n, _, next) => `!{!{return [k: $${f}]}[k] ${n}} ${next}`)}\n${f} 2 ${generateAtom(type)}}`,
      () =>
        `!{let ${f} = ${generateRecursion((n, _, next) => `let ${g} = { ${f} ${n} ${next} }\nid !$${g}`)}\n${f} 2 ${generateAtom(type)}}`,
      () =>
        `!{let ${f} = ${this.withBindings([type], (x) => `{ |[${x}, ..._] _| ${generateBody()} }`)}\nlet ${g} = ${f} [${generateAtom(type)}]\n${g} ${generateAtom('Int')}}`,
      () =>
        `!{let ${f} = { |[k: ${g} = !{${generateBody()}}] _| $${g} }\nid !{if true { ${f} [:] 0 } else { ${generateBody()} }}}`,
      () =>
        `stream-fold ${this.withBindings([type, 'Int'], (acc, n) => `{ |${acc} ${n}| return !{${generateBody()}} }`)} ${generateAtom(type)} ` +
        `!{let ${f} = { |n| stream-cons $n { ${f} $[$n + 1] } }\nstream-take 2 !{stream-map ${generateAtom('Function')} !{${f} 0}}}`,
    ];
    const typeSpecificForms = {
      Int: [
        () =>
          `$[${generateOperand('Int')} ${this.pick(['+', '-', '*', '/', '%'])} ${generateOperand('Int')}]`,
        () => `${generateOperand('Function')} ${generateAtom('Int')}`,
        () => `!{let ${f} = return ${generateAtom('Block')}\n${f}}`,
        () => `return ${generateOperand('Record')}[n]`,
        () => `to-json ${generateAtom('Int')} | !{int !{from-string}}`,
        () => `sum ${generateAtom('List')}`,
        () => `to-json ${generateAtom(this.pick<Type>(['Int', 'Float', 'String']))} | from-json`,
      ],
      Float: [
        () =>
          `$[${generateOperand('Float')} ${this.pick(['+', '-', '*', '/'])} -${generateOperand('Float')}]`,
        () => `return ${generateOperand('Record')}[x]`,
        () => {
          const [innerOperator, outerOperator] = [0, 0].map(() => this.pick(['+', '-', '*', '/']));
          const step = `$[$i ${this.pick(['+', '*', '/', '%'])} ${this.pick(['0', '-3', '3037000500'])}] ${this.pick(['$y', '$[$x * 0.5]'])} $[($x ${innerOperator} $y) ${outerOperator} (!{float $i} * $x)]`;
          return `!{let ${f} = { |n i x y| if $[$n == 0 || $x < -9.0] { ${this.pick(['$y', '$[$x + !{float $i}]'])} } else { ${f} $[$n - 1] ${step} } }\n${f} 4 ${generateAtom('Int')} ${generateAtom('Float')} ${generateAtom('Float')}}`;
        },
      ],
      Bool: [
        () => {
          const operandType = this.pick<Type>(['Int', 'Float', 'String']);
          return `$[${generateOperand(operandType)} ${this.pick(['<', '>=', '==', '!='])} ${generateOperand(operandType)}]`;
        },
        () => `$[${generateOperand('String')} == ${this.pick(["'a'", '"é"'])}]`,
        () => `$[not ${generateOperand('Bool')} ${this.pick(['&&', '||'])} ${generateOperand('Bool')}]`,
      ],
      String: [
        () =>
          `return "${generateOperand('String')}-${generateOperand(this.pick<Type>(['Int', 'Float', 'Bool']))}"`,
        () =>
          `return !{${this.withBindings([], () => this.generateStatement(depth - 1))}\necho ${generateAtom('Int')}}`,
      ],
      List: [
        () => `map ${generateAtom('Function')} ${generateAtom('List')}`,
        () => `[${generateAtom('Int')}, ...${generateAtom('List')}]`,
      ],
      Record: [
        () => `[n: ${generateAtom('Int')}, x: ${generateAtom('Float')}]`,
        () => `!{let ${f} = [n: 0, x: ${generateAtom('Float')}]\n[...$${f}, n: ${generateAtom('Int')}]}`,
      ],
      Function: [
        () => `return ${this.generateLambda(depth - 1)}`,
        () => `!{let ${f} = { |a b| $[$a + $b] }\nreturn !{${f} ${generateAtom('Int')}}}`,
      ],
      Block: [() => `return { ${generateBody('Int')} }`],
    }[type];
    return this.pick(this.pick([typeSpecificForms, genericForms]))();
  }
}

export function createPrograms(options: GeneratorOptions) {
  return fc
    .array(fc.noBias(fc.nat(10_000)), { minLength: 600, maxLength: 600 })
    .map((choices) => new ProgramGenerator([...choices], options).generateProgram());
}
