# A subject is the filter that leak-bench measures. Every field is described in docs/subjects.md.
name: my-filter
description: Hides values that are labelled as secrets in tool output.

# Copied from beside this file into {{subject}}, afresh for each cell.
files:
  - hook.mjs

# Claude Code settings.
settings:
  hooks:
    PostToolUse:
      - matcher: "*"
        hooks:
          - type: command
            command: node "{{subject}}/hook.mjs"
