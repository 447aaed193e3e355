const PROGRAMS = `
	ack ag apt apt-get awk aws az bash bat biome black brew bun bundle bunx cargo cat cd chmod clang cmake composer cp curl cut
	date deno df diff docker dotnet du echo eslint export fd file find flutter gcc gcloud gh git go gofmt golangci-lint gradle
	gradlew grep head helm java jest jj jq just kill kubectl less ln ls lsof make mise mix mkdir mv mvn mypy mysql nl node npm npx
	open perl php pip pip3 playwright pnpm podman poetry prettier printf ps psql pwd pytest python python3 rails rake rg rm
	rspec rsync rubocop ruby ruff rustc sed sh shell sleep sort source sqlite3 ssh stat swift systemctl tail tar terraform touch
	tr tree true tsc tsx uniq unzip uv vitest wc wget which xcodebuild yarn zsh Get-ChildItem Get-Content Select-String`;

const SUBCOMMANDS = `
	add api apply audit bench blame branch build cat-file check checkout cherry-pick ci clean clippy clone commit compose config
	describe dev doc e2e exec fetch fmt format generate get init install issue lint list log logs ls-files ls-tree merge migrate
	mod plan pr publish pull push rebase release remote remove repo reset restore rev-parse revert run show start stash status
	switch sync tag test typecheck update vet view worktree`;

/** The programs and subcommands that an export shows. Any other may be the name of someone's own script, and is hashed. */
export const COMMON_WORDS = new Set(`${PROGRAMS} ${SUBCOMMANDS}`.trim().split(/\s+/));
