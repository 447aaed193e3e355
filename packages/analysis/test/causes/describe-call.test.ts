import { expect, test } from "vitest";
import { describeCall } from "../../src/index.js";

const shell = (command, paths) => describeCall({ kind: "shell", command, paths }, "/app");

test.each([
	["cat src/a.ts ../b.ts", "read", "cat", ["/app/src/a.ts", "/b.ts"]],
	["sed -n '1,220p' 'my file.md'", "read", "sed", ["/app/my file.md"]],
	['nl -ba a.rb | sed -n "20,40p"', "read", "nl", ["/app/a.rb"]],
	["tail -n 20 /var/log/x.log 2>/dev/null || true", "read", "tail", ["/var/log/x.log"]],
	[
		"zsh -lc 'source ~/.zshrc && cd lib && head -5 a.go; echo ---; cat b.go'",
		"read",
		"head",
		["/app/lib/a.go", "/app/lib/b.go"],
	],
	["activate envs/py3 && cat a.py", "read", "cat", ["/app/a.py"]],
	["cat $HOME/notes *.md", "read", "cat", []],
	['rg -n "a|b > c" src | sort | head -20', "search", "rg", []],
	["git grep -n token", "search", "git grep", []],
	["find . -name '*.tmp' -delete", "shell", "find", []],
	["find . -name '*.tmp' -exec rm {} \\;", "shell", "find", []],
	["find . -name '*.o' | xargs rm", "shell", "rm", []],
	["cat > notes.md <<'EOF'\nrm -rf /\nEOF", "edit", "cat", ["/app/notes.md"]],
	["sed -i '' 's/a/b/' a.ts", "edit", "sed", ["/app/a.ts"]],
	["cat package.json && npm test 2>&1 | tail -30", "shell", "npm test", []],
	["npm test > out.log", "shell", "npm test", []],
	["./build.sh && cat out/log", "shell", "build.sh", []],
	["git -C secret-repo --no-pager status -sb", "shell", "git status", []],
	["CI=1 timeout 60 pnpm --filter web run lint", "shell", "pnpm run lint", []],
	["docker run private-image", "shell", "docker run", []],
	["curl -H 'Authorization: Bearer key' example.test", "shell", "curl", []],
	["TOKEN='a b' python3 - <<EOF\ncat a\nEOF", "shell", "python3", []],
	["KEY=$(vault read key) deploy", "shell", "vault", []],
	["# list them\nfor f in a b; do wc -l $f; done", "search", "wc", []],
	["sudo -u alice psql", "shell", "psql", []],
	["HOSTS=(alpha beta); echo $(cat a) private; [[ a && b == c ]]", "read", "cat", ["/app/a"]],
	["find src -exec grep -l x {} +", "search", "find", []],
	["cd web", "shell", "cd", []],
	["echo 'cut off in a quot", "shell", "echo", []],
	["", "shell", "shell", []],
])("%j is a %s by %s", (command, kind, program, files) => {
	expect(shell(command)).toEqual({ kind, program, files });
});

test("a file has one name, whichever tool read it and from whichever folder", () => {
	const files = ["/work/tree/a.ts"];
	expect(shell("cat ./a.ts", ["/work/tree"]).files).toEqual(files);
	expect(describeCall({ kind: "edit", paths: ["tree/a.ts"] }, "/work/").files).toEqual(files);
	expect(describeCall({ kind: "read", paths: ["src/a.ts"] }, "C:\\app").files).toEqual(["C:\\app\\src\\a.ts"]);
});
