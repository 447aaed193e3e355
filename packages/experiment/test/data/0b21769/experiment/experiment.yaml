# yaml-language-server: $schema=./experiment.schema.json
#
# Is it cheaper to have a small model read each log than to have the large one read them all?
version: 1
name: incident-logs

# Every run works on a fresh copy of this folder. The setup command, which is optional, runs in the copy first.
folder: logs
setup: [node, "{here}/pad-logs.mjs", "{units}"]

# Paths in the folder. fanmeter adds this list to the prompt, and checks who touches each one.
units: [api.log, billing.log, search.log, worker.log]

# The simulated model reads each unit, and reports the lines that hold the first phrase in double quotes.
prompt: Read each log in full, and report every line that holds "FATAL", exactly as written.
model: claude-opus-4-6

# The last arm is the baseline.
arms:
  - name: small-readers
    behaviour: fanout
    agents:
      log-reader:
        description: Reads one log and reports the lines that were asked for
        prompt: You read log files. Copy the lines that you are asked for, and add nothing.
        model: claude-haiku-4-5
        tools: [Read]
  - name: inline

# Runs in the copy after each run, with the final reply on stdin. Exit code 0 means that the work arrived.
check: [node, "{here}/check.mjs", "{units}"]
