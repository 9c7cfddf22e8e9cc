#!/usr/bin/env -S node --
// Without the `--` above, Node would parse a script's `--env-file` argument as its own option.
require('../dist/cli.cjs').runCli(process.argv.slice(2));
