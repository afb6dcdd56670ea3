x-app: &app
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    HERMES_DATABASE_URL: postgresql://hermes@postgres/hermes
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env, as docs/deployment.md shows}
  depends_on:
    postgres:
      condition: service_healthy

services:
  web:
    <<: *app
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports:
      - "127.0.0.1:8000:8000"
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *app
    command: [worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hermes
      POSTGRES_DB: hermes
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the temporary server of the first start answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hermes]
      interval: 2s
      retries: 30

volumes:
  database:
