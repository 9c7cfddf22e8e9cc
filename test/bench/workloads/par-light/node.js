const squares = Array.from({ length: 1_000_000 }, (_, n) => n).map((n) => (n * n) % 1000);
console.log(squares.reduce((total, square) => total + square, 0));
