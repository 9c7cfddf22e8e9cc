import { $ } from 'bun';
import { printUpperCase } from './print.js';

await printUpperCase($`cat ${process.argv[2]}`.lines());
