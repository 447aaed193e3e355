# yaml-language-server: $schema=./experiment.schema.json
#
# Each task is a commit. The agent gets its parent's files and its message, and the commit's own tests give the score.
# Read the prompts: where a message does not name what the tests call, no agent can pass. Add that, or delete the task.
version: 1
name: repo commits
repository: ..
prompt: Make the change that this commit message describes.
arms:
  - name: new
    overlay: configs/new
  - name: current
score:
  - sh
  - test.sh
tasks:
  - name: add-two-numbers
    prompt: Add two numbers
    commit: 16b81d21037040c9e288f7f15b50694d205f89d0
    tests:
      - tests/sum.sh
