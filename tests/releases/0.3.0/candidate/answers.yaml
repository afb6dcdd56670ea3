answers:
  - id: a-269d4bd3fa
    ask: Has mentored engineers
    facts:
      - mentoring
