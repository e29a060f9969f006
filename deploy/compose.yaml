# Two servers on PostgreSQL, behind Caddy, which gets its own certificate. It reads DOMAIN and
# DATABASE_PASSWORD from the environment, or from a file named .env beside this one.
name: alkkagi

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?set it to the name that players will visit}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits: { nofile: 262144 }

  server:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    deploy: { replicas: 2 }
    environment:
      ALKKAGI_DATABASE: postgres://alkkagi@database/alkkagi
      PGPASSWORD: ${DATABASE_PASSWORD:?set it to a long random word}
      ALKKAGI_PUBLIC_URL: https://${DOMAIN}
      ALKKAGI_TRUSTED_PROXY: 172.29.19.0/24,fd29:19::/64
    depends_on:
      database: { condition: service_healthy }
    ulimits: { nofile: 262144 }

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: alkkagi
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    healthcheck:
      # Over TCP, since it answers on its local socket while it is still being set up.
      test: pg_isready --host 127.0.0.1 --username alkkagi
      interval: 2s
      retries: 30
    volumes:
      - rooms:/var/lib/postgresql/data

networks:
  default:
    # Without IPv6, Docker passes every IPv6 player on with one address, and so with one address's limits.
    enable_ipv6: true
    ipam:
      config: [{ subnet: 172.29.19.0/24 }, { subnet: "fd29:19::/64" }]

volumes:
  certificates:
  rooms:
