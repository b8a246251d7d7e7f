# Serves IPv6 too. docs/self-hosting.md says how to switch it on.
services:
  app:
    ports: !override
      - "${LASTCARD_PUBLISH:-${LASTCARD_PORT:-${PORT:-8000}}}:${LASTCARD_PORT:-${PORT:-8000}}"

  proxy:
    ports: !override ["80:80", "443:443"]
    networks:
      default:
        ipv6_address: ${LASTCARD_SUBNET6:-fd4c:a57c:a4d5}::2

networks:
  default:
    enable_ipv6: true
    ipam:
      config: !override
        - subnet: ${LASTCARD_SUBNET:-10.213.84}.0/24
          ip_range: ${LASTCARD_SUBNET:-10.213.84}.128/25
          gateway: ${LASTCARD_SUBNET:-10.213.84}.1
        - subnet: ${LASTCARD_SUBNET6:-fd4c:a57c:a4d5}::/64
          ip_range: ${LASTCARD_SUBNET6:-fd4c:a57c:a4d5}::1:0/112
          gateway: ${LASTCARD_SUBNET6:-fd4c:a57c:a4d5}::1
