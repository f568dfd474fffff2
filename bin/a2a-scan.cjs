#!/usr/bin/env node
void require('../dist/cli.cjs').main(process.argv);
