const titles = Array.from({ length: 1_000_000 }, (_, n) => `item ${n} of many`);
const codes = titles.map((title) => title.split(/\s+/).join('-').toUpperCase().slice(2, 10));
console.log(codes.join(',').length, codes.at(-1));
