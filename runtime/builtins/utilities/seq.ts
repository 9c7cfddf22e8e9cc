import { reserveBytes, writeOutput } from './call.ts';
import { SEQ } from './catalog.ts';
import { decline } from './decline.ts';
import { defineUtility } from './define-utility.ts';

/** Leading zeros and a plus sign would affect the width. */
const INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
/** Beyond this, the system's program is faster. */
const MAX_NUMBER_COUNT = 10_000;

export const getSeqUtility = /* @__PURE__ */ defineUtility(SEQ, (call) => {
  const { options, operands } = call;
  if (operands.length === 0 || operands.length > 3 || !operands.every((text) => INTEGER.test(text)))
    decline();
  const first = operands.length > 1 ? Number(operands[0]) : 1;
  const step = operands.length > 2 ? Number(operands[1]) : 1;
  const last = Number(operands.at(-1));
  const count = Math.floor((last - first) / step) + 1;
  if (step === 0 || count > MAX_NUMBER_COUNT) decline();
  if (count <= 0) return 0;
  const separator = options.get('-s') ?? '\n';
  const width = Math.max(String(first).length, String(last).length);
  reserveBytes(call, count * (width + separator.length));
  const formatNumber = options.has('-w') ? (number: number) => padNumber(number, width) : String;
  const numbers = Array.from({ length: count }, (_, index) => formatNumber(first + index * step));
  return writeOutput(call, `${numbers.join(separator)}\n`);
});

function padNumber(number: number, width: number): string {
  return number < 0 ? `-${padNumber(-number, width - 1)}` : String(number).padStart(width, '0');
}
