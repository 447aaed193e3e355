# yaml-language-server: $schema=./experiment.schema.json
#
# Does the change keep the work as good, and save what the replay says?
version: 1
name: advice
model: claude-opus-4-8

# Every run works on a fresh copy of this folder. Point it at a checkout of your project.
folder: work

# Each overlay is copied over the work, and the last arm is the baseline.
arms:
  - name: advised
    overlay: configs/advised
  - name: as-is
    overlay: configs/as-is

# Runs in the copy after each run, with the reply on stdin and FANMETER_TASK set. Your tests will do: [npm, test]
score: [node, "{here}/score.mjs"]

# Replace this one with ten or more like those in your history. In a repository, `advise --experiment` makes them from commits.
tasks:
  - name: sample
    prompt: Read `notes/days.txt`, and reply with the line that holds "release day".
