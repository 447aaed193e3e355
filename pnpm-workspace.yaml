packages:
  - packages/*
  - apps/*
  - benchmarks
  - tools/*

engineStrict: true
# .npmrc silences npm's script banner, and pnpm would inherit that and fail without a word.
loglevel: info

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract

overrides:
  # Later releases depend on cookie 2, which needs Node 22.
  light-my-request: 6.6.0
  # 5.1 needs Node 22.
  knip>strip-json-comments: 5.0.3
