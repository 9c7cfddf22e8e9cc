const advance = (p) => ({ x: (p.x + p.speed) % 1009, laps: p.laps + 1, speed: p.speed });
let p = { x: 0, laps: 0, speed: 7 };
for (let i = 0; i < 20_000_000; i++) p = advance(p);
console.log(p.x, p.laps);
