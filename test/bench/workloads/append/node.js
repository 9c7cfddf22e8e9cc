const doubled = [];
for (let n = 0; n < 200_000; n++) doubled.push(n * 2);
console.log(doubled.length, doubled.at(-1));
