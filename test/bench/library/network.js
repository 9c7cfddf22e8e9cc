const server = `
  import { createServer } from 'node:http';
  const chunk = Buffer.alloc(1 << 20);
  const server = createServer(async (request, response) => {
    for (let count = Number(request.url.slice(1)); count > 0; count--)
      if (!response.write(chunk)) await new Promise((resolve) => response.once('drain', resolve));
    response.end('ok');
  }).listen(0, '127.0.0.1', () => console.log(server.address().port));`;

const GET = `
  import http from 'node:http';
  const get = (path) => new Promise((resolve) => http.get({ host: '127.0.0.1', port, path }, resolve));`;

const withoutProxy = (source) => `within [env: [no_proxy: '*']] { ${source} }`;

export default [
  {
    name: 'http-get',
    size: 30,
    server,
    ral: withoutProxy('http-get "http://127.0.0.1:$port/$n" > file; echo !{file-info file}[size]'),
    node: `${GET}
      import fs from 'node:fs';
      import { pipeline } from 'node:stream/promises';
      await pipeline(await get('/' + n), fs.createWriteStream('file.tmp'));
      fs.renameSync('file.tmp', 'file');
      console.log(fs.statSync('file').size);`,
  },
  {
    name: 'http-request',
    size: 300,
    server,
    ral: withoutProxy(
      'echo !{fold { |total _| $[$total + !{length !{http-request [url: "http://127.0.0.1:$port/0"]}[body]}] } 0 !{range 0 $n}}',
    ),
    node: `${GET}
      import { text } from 'node:stream/consumers';
      let total = 0;
      for (let i = 0; i < n; i++) total += (await text(await get('/0'))).length;
      console.log(total);`,
  },
  {
    name: 'is-port-open',
    size: 200,
    server,
    ral: 'echo !{length !{filter { |_| is-port-open 127.0.0.1 $port } !{range 0 $n}}}',
    node: `
      import { once } from 'node:events';
      import net from 'node:net';
      let count = 0;
      for (; count < n; count++) {
        const socket = net.connect(port, '127.0.0.1');
        await once(socket, 'connect');
        socket.destroy();
      }
      console.log(count);`,
  },
];
