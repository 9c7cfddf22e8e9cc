export * from './host/index.ts';
export { bindJavaScript, loadJavaScript } from './javascript.ts';
export { runMain } from './main.ts';
export { runProgram } from './run-program.ts';
