# docs/self-hosting.md explains the variables, scaling and the proxy profile.
name: lastcard

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  app:
    <<: *confined
    build: .
    pull_policy: build  # an older image would not understand the variables below
    scale: ${LASTCARD_REPLICAS:-1}
    ports:
      - "${LASTCARD_PUBLISH:-0.0.0.0:${LASTCARD_PORT:-${PORT:-8000}}}:${LASTCARD_PORT:-${PORT:-8000}}"
    env_file: [{ path: .env, required: false }]
    environment:
      # With no value here, each comes from the shell or else from .env, and stays unset if neither has it.
      LASTCARD_PASSWORD:
      LASTCARD_PUBLIC_URL:
      LASTCARD_ALLOWED_ORIGINS:
      LASTCARD_KEEP_DAYS:
      LASTCARD_RATE_LIMITS:
      LASTCARD_REDIS_MAY_FORGET:
      LASTCARD_PORT: ${LASTCARD_PORT:-${PORT:-8000}}
      LASTCARD_TRUSTED_PROXIES: ${LASTCARD_TRUSTED_PROXIES:-},${LASTCARD_SUBNET:-10.213.84}.2,${LASTCARD_SUBNET6:-fd4c:a57c:a4d5}::2
      REDIS_URL: ${REDIS_URL:-${redis_url:-unix:///redis/redis.sock}}
      # What .env says of these, or of a Redis on localhost, is meant for a server outside the container.
      CONTAINER_REDIS_URL: unix:///redis/redis.sock
      LASTCARD_HOST: ""
      LASTCARD_DATA_DIR: /data
      LASTCARD_LAN_LINKS: "off"
      LASTCARD_SHARE_COMMAND: ""
    volumes:
      - rooms:/redis:ro  # for Redis's socket
    tmpfs: [/tmp]
    depends_on:
      redis:
        condition: service_healthy
    stop_grace_period: 15s

  redis:
    <<: *confined
    image: redis:7.4-alpine
    user: redis
    # Every user of the machine can reach a container's port. Only root can reach a socket on a volume.
    network_mode: none
    # The snapshot is renewed every five minutes, so that a deleted name leaves it too.
    command: >-
      redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction --save 300 1
      --port 0 --unixsocket /data/redis.sock --unixsocketperm 777
    volumes:
      - rooms:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli -s /data/redis.sock ping | grep -q PONG"]
      interval: 2s
      retries: 30

  proxy:
    <<: *confined
    image: caddy:2-alpine
    profiles: [proxy]
    cap_add: [NET_BIND_SERVICE] # for ports 80 and 443
    ports:
      - "0.0.0.0:80:80"
      - "0.0.0.0:443:443"
    environment:
      LASTCARD_DOMAIN: ${LASTCARD_DOMAIN:-localhost}
      LASTCARD_PORT: ${LASTCARD_PORT:-${PORT:-8000}}
    tmpfs: [/config]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default: # fixed, so that the app can trust it and nothing else
        ipv4_address: ${LASTCARD_SUBNET:-10.213.84}.2
    depends_on: [app]

networks:
  # It has no IPv6, which some machines lack. So no port is open on IPv6 either: all who came that way would
  # arrive from the gateway's address, and share its limits. docker-compose.ipv6.yml adds both.
  default:
    ipam:
      config:
        # Outside the pools from which Docker gives out bridge networks.
        - subnet: ${LASTCARD_SUBNET:-10.213.84}.0/24
          ip_range: ${LASTCARD_SUBNET:-10.213.84}.128/25
          gateway: ${LASTCARD_SUBNET:-10.213.84}.1

volumes:
  rooms:
  certificates:
