# Ines Calloway is fictional, as are her employers, her school and her projects.
name: Ines Calloway
headline: Backend and Data Engineer
summary: Engineer who builds and runs the services and data pipelines behind energy and health care products.
email: ines.calloway@example.com
phone: "+1 303 555 0187"
location: Denver, CO
links:
  - https://example.com/ines-calloway

years_of_experience: 7
seniority: [mid, senior]
target_roles:
  - Backend Engineer
  - Software Engineer
  - Data Engineer
  - Analytics Engineer
  - Platform Engineer
  - Site Reliability Engineer
  - Full Stack Engineer
  - Python Developer
excluded_roles: [Engineering Manager, Solutions Engineer, iOS Engineer]

search:
  countries: [US]
  # Where she would go to an office. Remote jobs may be anywhere in the countries above.
  places: [Denver, Boulder]
  workplaces: [remote, hybrid, onsite]
  employment_types: [full_time, contract]

authorization:
  citizen_of: [US]
  may_work_in: [US]
  clearance: none

skills:
  provable:
    Languages: [Python, SQL, Go, TypeScript]
    Services: [Django, FastAPI, Celery, React, REST APIs]
    Data: [PostgreSQL, Kafka, Airflow, dbt, Snowflake, Redis, Data modeling]
    Infrastructure: [AWS, Terraform, Docker, Kubernetes, Prometheus, Grafana, GitHub Actions, Linux]
    Practices: [CI/CD, Automated testing, Observability, Incident response, Mentoring]
  with_framing:
    Spark: Tuned one batch job that a colleague had written.
  never_claim: [Scala, Machine learning, People management]

strongest_signals:
  - Streaming and batch data pipelines
  - PostgreSQL performance
  - Reliability and on-call
career_direction:
  - Backend services in Python or Go
  - Data platforms and pipelines
  - Energy, climate or health care products
preferred_signals: [open source, mentoring, time series, data quality]

education:
  - {school: Front Range Polytechnic, degree: BS in Applied Mathematics, dates: 2015 - 2019}
certifications:
  - {name: AWS Certified Solutions Architect – Associate, issuer: Amazon Web Services, expires: 2029-04-30}
