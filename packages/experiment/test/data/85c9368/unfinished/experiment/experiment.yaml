# yaml-language-server: $schema=./experiment.schema.json
#
# Does one more line in CLAUDE.md make the agent's answers better, and at what price?
# See the gate fail by swapping the arms:  --arms plain,guided --fail-if 'score.high<0'
version: 1
name: settings-lookup

# Every run works on a fresh copy of this folder. A task may have a folder, a setup and a score of its own.
folder: project

# Each task's prompt follows this one. The simulated model reads the files that it is told to read, in backticks, and
# answers with the last line that holds the quoted phrase. So the result under --sim is a rehearsal, and no evidence.
prompt: Read `config/defaults.conf`, and reply with the line that gives this setting its value in production.

# An overlay is copied over the work. It may also hold .claude/, .mcp.json or AGENTS.md. The last arm is the baseline.
arms:
  - name: guided
    overlay: configs/guided
  - name: plain
    overlay: configs/plain

# Runs in the copy after each run, with the reply on stdin and FANMETER_TASK set. It prints a number from 0 to 1.
score: [node, "{here}/score.mjs"]

tasks:
  - { name: api-port, prompt: 'The setting is "api.port".' }
  - { name: api-timeout, prompt: 'The setting is "api.timeout_ms".' }
  - { name: api-workers, prompt: 'The setting is "api.workers".' }
  - { name: cache-size, prompt: 'The setting is "cache.size_mb".' }
  - { name: cache-ttl, prompt: 'The setting is "cache.ttl_seconds".' }
  - { name: db-host, prompt: 'The setting is "db.host".' }
  - { name: db-pool, prompt: 'The setting is "db.pool_size".' }
  - { name: db-name, prompt: 'The setting is "db.name".' }
  - { name: log-level, prompt: 'The setting is "log.level".' }
  - { name: log-format, prompt: 'The setting is "log.format".' }
  - { name: mail-retries, prompt: 'The setting is "mail.retries".' }
  - { name: queue-batch, prompt: 'The setting is "queue.batch_size".' }
