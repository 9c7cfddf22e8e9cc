const requests = Array.from({ length: 1_000_000 }, (_, n) => `GET /items/${n} status=${200 + (n % 4) * 100}`);
const routes = requests
  .filter((request) => /status=[45]\d\d$/.test(request))
  .map((request) => request.replace(/\/\d+/g, '/:id'));
console.log(routes.length, routes.at(-1));
