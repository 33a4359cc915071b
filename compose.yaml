# Pitbook on one host. Put three passwords of letters and digits in .env, and make the signing key, first:
# see docs/deployment.md.
name: pitbook

x-part: &part
  build: .
  init: true
  restart: unless-stopped
  environment: &settings
    PITBOOK_DATABASE_URL: postgresql://pitbook_service:${PITBOOK_SERVICE_PASSWORD:?set it in .env}@postgres/pitbook
    PITBOOK_REDIS_URL: redis://:${PITBOOK_REDIS_PASSWORD:?set it in .env}@redis/0
    PITBOOK_SIGNING_KEY_FILE: /var/lib/pitbook/signing-key.pem
    PITBOOK_WEBHOOK_HOSTS: ${PITBOOK_WEBHOOK_HOSTS:-}
    PITBOOK_API_WORKERS: ${PITBOOK_API_WORKERS:-2}
    PITBOOK_WORKER_CONCURRENCY: ${PITBOOK_WORKER_CONCURRENCY:-2}
  depends_on: &migrated
    migrate:
      condition: service_completed_successfully

x-background-part: &background-part
  <<: *part
  # The image's check asks the API.
  healthcheck:
    disable: true
  depends_on:
    <<: *migrated
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, jit=off, -c, max_wal_size=2GB]
    shm_size: 256mb
    stop_grace_period: 1m
    environment:
      POSTGRES_DB: pitbook
      POSTGRES_USER: pitbook_owner
      POSTGRES_PASSWORD: ${PITBOOK_OWNER_PASSWORD:?set it in .env}
      PITBOOK_SERVICE_PASSWORD: ${PITBOOK_SERVICE_PASSWORD:?set it in .env}
    configs:
      - source: service-role
        target: /docker-entrypoint-initdb.d/service-role.sql
    volumes:
      - books:/var/lib/postgresql
    healthcheck:
      # Over TCP, as the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pitbook_owner, --dbname=pitbook]
      interval: 2s
      retries: 60

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, /etc/redis.conf]
    environment:
      REDISCLI_AUTH: ${PITBOOK_REDIS_PASSWORD:?set it in .env}
    configs:
      - source: redis
        target: /etc/redis.conf
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30

  migrate:
    <<: *part
    command: [migrate]
    restart: "no"
    environment:
      <<: *settings
      PITBOOK_OWNER_DATABASE_URL: postgresql://pitbook_owner:${PITBOOK_OWNER_PASSWORD:?set it in .env}@postgres/pitbook
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  api:
    <<: *part
    command: [serve]
    volumes: &signing-key
      - signing-key:/var/lib/pitbook
    ports:
      - ${PITBOOK_PUBLISH:-127.0.0.1:8000}:8000

  worker:
    <<: *background-part
    command: [worker]
    volumes: *signing-key

  scheduler:
    <<: *background-part
    command: [scheduler]

configs:
  service-role:
    content: |
      \getenv password PITBOOK_SERVICE_PASSWORD
      CREATE ROLE pitbook_service LOGIN PASSWORD :'password';
  redis:
    content: |
      requirepass ${PITBOOK_REDIS_PASSWORD:?set it in .env}
      save ""

volumes:
  books:
  signing-key:
