# Askwarden with its store on PostgreSQL. The secrets come from .env: see docs/install.md.
services:
  askwarden:
    build: .
    init: true
    restart: unless-stopped
    # Longer than the server waits for the questions under way.
    stop_grace_period: 40s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      ASKWARDEN_SECRET: ${ASKWARDEN_SECRET:?}
      ASKWARDEN_STORE_URL: postgres://store:${STORE_PASSWORD:?}@postgres/store
      ASKWARDEN_FILES_URL: postgres://files:${FILES_PASSWORD:?}@postgres/files
      POSTGRES_PASSWORD: "" # The superuser's is in .env, and is not for this container.
    volumes:
      - askwarden:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    configs:
      - source: databases
        target: /docker-entrypoint-initdb.d/databases.sql
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that runs the script below listens on a socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      start_period: 1m

configs:
  databases:
    # Generated SQL runs as `files`, which cannot connect to the store.
    content: |
      CREATE USER store PASSWORD '${STORE_PASSWORD:?}';
      CREATE USER files PASSWORD '${FILES_PASSWORD:?}';
      CREATE DATABASE store OWNER store;
      CREATE DATABASE files OWNER files;
      REVOKE ALL ON DATABASE store, files FROM PUBLIC;

volumes:
  askwarden:
  postgres:
