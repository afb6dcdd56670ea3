name: Noor Vance
email: noor@example.com
location: Tacoma, WA
years_of_experience: 6.0
target_roles:
  - Backend Engineer
  - Software Engineer
skills:
  provable:
    Languages:
      - Python
      - SQL
    Backend:
      - Django
      - PostgreSQL
      - Redis
      - Docker
education:
  - school: Alder Bay College
    degree: BS Computer Science
    dates: 2014 – 2018
