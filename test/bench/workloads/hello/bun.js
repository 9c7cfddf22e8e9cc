import { $ } from 'bun';

await $`echo hello`;
