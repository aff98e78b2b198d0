# The processes that `rally serve` starts on Redis, each as a service. See docs/hosting/README.md.
name: rally-post

x-part: &part
  build: .
  init: true
  restart: unless-stopped
  # Any other setting, such as EMAIL_URL, goes in .env.
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://rally@postgres:5432/rally
    # Outside the URL, where a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=a-long-random-word in .env}
    REDIS_URL: redis://redis:6379/0
    RALLY_BASE_URL: ${RALLY_BASE_URL:-http://localhost:8000}
    # RALLY_PROXIES is left unset: an https address makes it 1, and a visit by staff corrects that.
    # These are the container's own, whatever .env says.
    RALLY_DATA_DIR: /data
    RALLY_HOST: 0.0.0.0
    RALLY_PORT: "8000"
    RALLY_SMTP_PORT: "2525"
  # Holds the secret key and what `rally setup_mail` saves, which every part must share.
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  logging: &logging
    driver: local

x-part-without-pages: &part-without-pages
  <<: *part
  # The image's check asks for a page.
  healthcheck:
    disable: true

services:
  web:
    <<: *part
    command: [serve, --web-only]
    ports:
      - ${PUBLISH_WEB:-127.0.0.1:8000}:8000
  resolve:
    <<: *part-without-pages
    command: [worker, --queue, resolve]
  bots:
    <<: *part-without-pages
    command: [worker, --queue, bots]
  thinking:
    <<: *part-without-pages
    command: [worker, --queue, thinking]
  mail:
    <<: *part-without-pages
    command: [worker, --queue, mail]
  notifications:
    <<: *part-without-pages
    command: [worker, --queue, notifications]
  clock:
    <<: *part-without-pages
    command: [clock]
  receiver:
    <<: *part-without-pages
    command: [receive_mail]
    ports:
      - ${PUBLISH_SMTP:-127.0.0.1:2525}:2525

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: rally
      POSTGRES_DB: rally
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=a-long-random-word in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that makes a new database answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rally]
      interval: 5s
      retries: 24
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    logging: *logging
    # The database holds all work, so Redis need keep nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
