# Makes compose.yaml's lobby three nodes, on PostgreSQL and NATS. Add these lines to its .env:
#   COMPOSE_FILE=compose.yaml:compose.cluster.yaml
#   POSTGRES_PASSWORD=   (letters and digits, as from `openssl rand -hex 16`)
#   NATS_PASSWORD=       (likewise)
# docs/cluster.md has the rest.
x-always: &always
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-node: &node
  environment:
    THROWDOWN_DB: postgresql://throwdown:${POSTGRES_PASSWORD:?set it in .env}@postgres/throwdown
    THROWDOWN_BROKER: nats://throwdown:${NATS_PASSWORD:?set it in .env}@nats:4222
  networks: [default, backing]
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }
  # So that `up --wait` soon goes on to the next node.
  healthcheck: { interval: 3s }

services:
  # The first keeps its name, so that deploy/backup and the admin commands work as before.
  throwdown:
    <<: *node
    ports: !override ["127.0.0.1:8765:8765"]
  throwdown2:
    <<: *node
    extends: { file: compose.yaml, service: throwdown }
    ports: !override ["127.0.0.1:8766:8765"]
  throwdown3:
    <<: *node
    extends: { file: compose.yaml, service: throwdown }
    ports: !override ["127.0.0.1:8767:8765"]

  caddy:
    profiles: !reset []
    volumes:
      - ./deploy/cluster.Caddyfile:/etc/caddy/Caddyfile:ro

  postgres:
    <<: *always
    image: postgres:17
    environment:
      POSTGRES_USER: throwdown
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [backing]
    healthcheck:
      # Over TCP, which stays closed while the image is still making the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, throwdown]
      interval: 3s
      start_period: 60s

  nats:
    <<: *always
    image: nats:2
    command: [--config, /etc/nats.conf]
    environment:
      # NATS would read a bare value that starts with a digit as a number.
      QUOTED_PASSWORD: '"${NATS_PASSWORD}"'
    volumes:
      - ./deploy/nats.conf:/etc/nats.conf:ro
    networks: [backing]

networks:
  backing:
    internal: true

volumes:
  postgres:
