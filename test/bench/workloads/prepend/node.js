const doubled = [];
for (let n = 0; n < 200_000; n++) doubled.push(n * 2);
doubled.reverse();
console.log(doubled.length, doubled[0]);
