// Runs before each file of quick tests. Files share a process, but none sees another's modules, clock or environment.
import { afterAll, vi } from "vitest";

vi.resetModules();
afterAll(() => {
	vi.useRealTimers();
	vi.unstubAllEnvs();
	vi.restoreAllMocks();
});
