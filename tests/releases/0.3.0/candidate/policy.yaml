screening:
  pass_score: 40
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
  paper: automatic
  pages: automatic
  section_order: []
gate:
  min_lines: 1
  max_gaps:
  hold_new_wording: true
  acceptances: 1
terms: []
lessons:
  - id: l-b53b5de13d
    kind: headline
    fact:
    text: Builder of logistics APIs
    when:
      roles: []
      skills: []
      posting: 28f53b999d2dccf2
      posting_name: Backend Engineer at Marrow Logistics
    retired: ''
