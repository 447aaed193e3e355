import { extname } from "node:path";

const PYTHON_TEST = `import unittest as _unittest
class TestZzCanary(_unittest.TestCase):
    def test_canary(self): self.assertEqual(0, 1)`;

/**
 * A test file with one more test at its end, which must fail. If the tests pass all the same, they were not run to their end,
 * or their failure was hidden. Undefined for a language that has no canary.
 */
export function addCanary(path: string, text: string): string | undefined {
	const canary = writeCanary(extname(path), text);
	return canary && `${text}\n${canary}\n`;
}

function writeCanary(extension: string, text: string): string | undefined {
	if (/^\.(ba)?sh$/.test(extension)) return "exit 1";
	if (extension === ".py") return /^\s*(async )?def test/m.test(text) ? PYTHON_TEST : "raise SystemExit(1)";
	if (!/^\.[cm]?[jt]sx?$/.test(extension)) return undefined;
	// It fails by the file's own assertion, in case that is what was disarmed.
	const assertion = /\bassert\.(strictEqual|equal|deepStrictEqual|deepEqual)\(/.exec(text)?.[0];
	const failure = assertion ? `${assertion}0, 1)` : /\bexpect\(/.test(text) ? "expect(0).toBe(1)" : "throw new Error()";
	const declare = /^\s*(test|it)\(/m.exec(text)?.[1];
	return declare ? `;${declare}("canary", () => { ${failure}; });` : `;${failure};`;
}
