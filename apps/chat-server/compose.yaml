# Three servers on one PostgreSQL, behind Caddy for TLS. From this folder:
#   POSTGRES_PASSWORD=$(openssl rand -hex 16) FANMETER_TOKENS=ann:$(openssl rand -hex 16) docker compose up --build
# Keep both values, for instance in a .env file here.
services:
  proxy:
    image: caddy:2
    environment:
      SITE: ${SITE:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [server]
    restart: unless-stopped

  server:
    build:
      context: ../..
      dockerfile: apps/chat-server/Dockerfile
    deploy:
      replicas: 3
    environment:
      DATABASE_URL: postgres://fanmeter:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@database/fanmeter
      FANMETER_TOKENS: ${FANMETER_TOKENS:?Set FANMETER_TOKENS to name:secret}
      FANMETER_MODEL: ${FANMETER_MODEL:-}
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
      GEMINI_API_KEY: ${GEMINI_API_KEY:-}
    # Longer than the server's own 20 s of draining and 5 s of closing.
    stop_grace_period: 30s
    init: true
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: fanmeter
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "fanmeter"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  certificates:
  database:
