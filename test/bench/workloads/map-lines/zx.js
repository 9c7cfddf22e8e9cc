import { $ } from 'zx';
import { printUpperCase } from './print.js';

await printUpperCase($`cat ${process.argv[2]}`);
