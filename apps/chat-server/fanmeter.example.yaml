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
# needs_approval: [wiki__edit_page, wiki__delete*]

limits:
  max_usd: 2
  max_depth: 2

daily_budget_usd: 10
users:
  owner:
    daily_budget_usd: 50
