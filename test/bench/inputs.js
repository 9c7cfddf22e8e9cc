const CITIES = ['Lisbon', 'Oslo', 'Nairobi', 'Kyoto', 'Quito', 'Perth', 'Zürich'];
const FIFTY_MEGABYTES = 50_000_000;

const generateItems = (length, item) => Array.from({ length }, (_, n) => item(n));

function generateItemsOfSize(size, item) {
  const items = [];
  for (let filled = 0; filled < size; filled += items.at(-1).length + 1) items.push(item(items.length));
  return items;
}

const createOrder = (n) => ({
  id: n,
  customer: `customer-${(n * 7919) % 100003}`,
  paid: n % 3 !== 0,
  price: (n % 1000) + 0.25,
  address: { city: CITIES[n % CITIES.length], street: `${n % 200} Long Street` },
  tags: ['retail', `batch-${n % 50}`],
});

export function generateLogLines() {
  return generateItems(3_000_000, (n) => `request ${n} took ${n % 997} ms\n`).join('');
}

export function generateOrdersJson() {
  return `[${generateItemsOfSize(FIFTY_MEGABYTES, (n) => JSON.stringify(createOrder(n))).join(',')}]`;
}

export function generateOrdersJsonLines() {
  return `${generateItemsOfSize(45_000_000, (n) => JSON.stringify(createOrder(n))).join('\n')}\n`;
}

export function generateOrdersCsv() {
  const rows = generateItemsOfSize(FIFTY_MEGABYTES, (n) => {
    const { id, customer, paid, price, address } = createOrder(n);
    const note = n % 10 === 0 ? '"ring twice, then wait"' : 'leave at the door';
    return [id, customer, paid, price, address.city, address.street, note].join(',');
  });
  return `id,customer,paid,price,city,street,note\n${rows.join('\n')}\n`;
}

/** Twenty lines of the kind that a deploy script contains. */
const generateSection = (n) => `## The settings of service ${n}.
let service-${n} = [name: 'service-${n}', port: $[8000 + ${n}], replicas: 2, zones: [east, west]]
let describe-${n} = { |[name: name, port: port]| "$name:$port" }
let health-${n} = { |code|
  if $[$code == 200] { return \`up } else { return \`down "status $code" }
}
let report-${n} = { |code|
  case !{health-${n} $code} [
    \`up: { |_| describe-${n} $service-${n} },
    \`down: { |reason| upper $reason },
  ]
}
let deploy-${n} = { |tag|
  let revision = git rev-parse --short HEAD
  for $service-${n}[zones] { |zone|
    try { kubectl --context $zone set image $service-${n}[name] "app=$tag-$revision" } { |error| echo $error[message] }
  }
  kubectl get pods | grep $service-${n}[name] | wc -l
}
let summary-${n} = intercalate ', ' !{map $report-${n} [200, 503]}
`;

/** A script of about `lines` lines that starts no process and prints `hello`. */
export function generateScript(lines) {
  return `${generateItems(lines / 20, generateSection).join('')}echo hello\n`;
}

const STATUSES = [200, 200, 200, 304, 404, 500];

/** A million lines in the Common Log Format, with 500 distinct paths. */
export function generateAccessLog() {
  return Array.from({ length: 1_000_000 }, (_, n) => {
    const time = `[10/Oct/2024:13:${10 + (n % 50)}:${10 + (n % 47)} +0000]`;
    const request = `"GET /api/items/${(n * 7919) % 500} HTTP/1.1"`;
    return `10.0.${n % 251}.${n % 241} - - ${time} ${request} ${STATUSES[n % 6]} ${n % 9973}\n`;
  }).join('');
}
