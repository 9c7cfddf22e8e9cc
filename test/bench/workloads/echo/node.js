for (let n = 0; n < 500_000; n++) console.log(`line ${n}`);
