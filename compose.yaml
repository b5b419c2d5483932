# Guanjia with PostgreSQL. Settings come from .env, which must also set POSTGRES_PASSWORD. See docs/installing.md.
name: guanjia

services:
  guanjia:
    build: .
    init: true
    restart: unless-stopped
    # Turns in flight get 20 seconds to finish.
    stop_grace_period: 30s
    env_file: .env
    environment:
      DATABASE_URL: postgres://guanjia:${POSTGRES_PASSWORD:?add it to .env, in letters and digits}@postgres/guanjia
      DATA_DIR: /data
      HTTP_HOST: 0.0.0.0
    # With HTTP_PORT=8080 in .env:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      # Holds secret.key, unless SECRET_KEY is set.
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: guanjia
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add it to .env, in letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "guanjia"]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
