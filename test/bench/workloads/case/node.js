function classifyNumber(n) {
  if (n % 3 === 0) return { tag: 'skip' };
  return n % 3 === 1 ? { tag: 'add', payload: n } : { tag: 'subtract', payload: 1 };
}

function runLoop(count) {
  let total = 0;
  for (let i = count; i > 0; i--) {
    const step = classifyNumber(i);
    if (step.tag === 'add') total = (total + step.payload) % 1000003;
    else if (step.tag === 'subtract') total -= step.payload;
  }
  return total;
}
console.log(runLoop(20_000_000));
