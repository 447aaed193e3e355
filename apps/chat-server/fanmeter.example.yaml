# fanmeter-server --config fanmeter.example.yaml. Every key is optional.
instructions: You help a small engineering team. Delegate only work that can run side by side.

# provider_options:
#   anthropic:
#     effort: low

agent_types:
  scout:
    description: Looks one thing up and reports in a few lines. Cheap.
    instructions: Answer the one question you are given, briefly.
    model: anthropic:claude-haiku-4-5
    delegates: false

# Every user's agents can call these tools, with the server's own rights.
# mcp_servers:
#   wiki:
#     url: https://wiki.example.com/mcp
# A tool that its server does not mark read-only waits for the user's yes, unless it is named here.
# allow_unasked: [wiki__search, wiki__get*]

limits:
  max_usd: 2
  max_depth: 2

daily_budget_usd: 10
users:
  owner:
    daily_budget_usd: 50
