# yaml-language-server: $schema=./experiment.schema.json
#
# Do subagents finish three slow test suites sooner than one agent that runs them in turn?
version: 1
name: slow-tests
folder: project

# With a unit_command, a unit is any name. It reaches the command as one argument, never as shell text.
units: [cart, checkout, refunds]
unit_command: [node, run-suite.mjs, "{unit}"]

prompt: Run each command as written, in a tool call of its own, and report its line that holds "RESULT".

# An arm named after a behaviour has that behaviour. The last arm is the baseline.
arms:
  - name: fanout
  - name: serial

check: [node, "{here}/check.mjs", "{units}"]
