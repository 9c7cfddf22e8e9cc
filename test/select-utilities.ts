import { expect } from 'vitest';

/** These tests run `sleep`, `cat` and the like in order to have real children. */
const CHILD_PROCESS_TESTS = /\/test\/(?:runtime\/(?:process|entry|features)|compiler\/driver)\//;

process.env.RALC_UTILITIES = CHILD_PROCESS_TESTS.test(expect.getState().testPath) ? 'system' : '';
