slices:
  - { id: schema, tokens: 4000, turns: 4, seconds: 40 }
  - { id: api, tokens: 9000, turns: 8, seconds: 180, depends_on: [schema] }
  - { id: cli, tokens: 6000, turns: 5, seconds: 150, depends_on: [schema] }
