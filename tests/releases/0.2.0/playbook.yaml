playbook_version: 1
card:
  results: []
settings:
  screening:
    pass_score: 35
    weights:
      coverage: 40.0
      career_direction: 30.0
      strongest_signals: 20.0
      preferred_signals: 10.0
    min_must_haves: 0.2
    years_tolerance: 2.0
  selection:
    max_projects: 3
    coverage_weight: 60.0
    impact_weight: 25.0
    recency_weight: 15.0
  page:
    theme: classic
    paper: letter
    pages: 1
    section_order: []
  gate:
    min_lines: 1
    max_gaps:
    hold_new_wording: false
    acceptances: 1
terms: []
lessons:
  - kind: avoid_phrase
    text: synergy
    when:
      roles: []
      skills: []
