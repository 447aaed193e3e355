// Runs before each file of quick tests. Files share a process and its built libraries, but not their sources or mocks.
import { afterAll, vi } from "vitest";

vi.resetModules();
afterAll(() => {
	vi.useRealTimers();
	vi.unstubAllEnvs();
	vi.restoreAllMocks();
});
