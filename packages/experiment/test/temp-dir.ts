import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "experiment-test-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const tempDir = () => mkdtempSync(join(scratch, "dir-"));
