# `docker compose up -d` serves plain HTTP on port 8765. For TLS, put these two lines in .env:
#   DOMAIN=games.example.com
#   COMPOSE_PROFILES=tls
# docs/hosting.md has the rest.
name: throwdown

x-always: &always
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  throwdown:
    <<: *always
    build: .
    ports:
      # With a domain, Caddy is the only way in from outside.
      - "${DOMAIN:+127.0.0.1:}${THROWDOWN_PORT:-8765}:8765"
    volumes:
      - data:/data
    environment:
      THROWDOWN_PUBLIC_URL: ${THROWDOWN_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      THROWDOWN_TRUSTED_PROXIES: ${THROWDOWN_TRUSTED_PROXIES:-${SUBNET:-172.29.87}.2}
      # These are passed on from .env, if they are there.
      THROWDOWN_PASSWORD:
      THROWDOWN_TITLE:
      THROWDOWN_ABOUT:
      THROWDOWN_REFUSE_NAMES:
      THROWDOWN_LANGUAGES:
      THROWDOWN_BOT_AFTER:
      THROWDOWN_FRIEND_WAIT:
      THROWDOWN_ROUND_CLOCK:
      THROWDOWN_RATE_LIMIT:
      THROWDOWN_MAX_PER_ADDRESS:
      THROWDOWN_MAX_CONNECTIONS:
      THROWDOWN_PING_INTERVAL:
      THROWDOWN_ALLOWED_ORIGINS:
      THROWDOWN_LOG_FORMAT:
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    <<: *always
    profiles: [tls]
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]  # the last for HTTP/3, which Caddy offers
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    networks:
      default:
        # Fixed, so that the lobby can trust this address and no other.
        ipv4_address: ${SUBNET:-172.29.87}.2

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-172.29.87}.0/24
          gateway: ${SUBNET:-172.29.87}.1
          ip_range: ${SUBNET:-172.29.87}.128/25

volumes:
  data:
  certificates:
