export { captureOutput } from './capture.ts';
export { echo, printText } from './echo.ts';
