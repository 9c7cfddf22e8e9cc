import { $, echo } from 'zx';

echo(await $`echo hello`);
