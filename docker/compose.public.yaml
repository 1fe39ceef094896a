# Adds the page and SSH to compose.yaml. It is a file of its own so that an upgrade publishes no new port.
services:
  server:
    ports:
      - "${WARREN_WEB_PORT:-7480}:${WARREN_WEB_PORT:-7480}"
      - "${WARREN_SSH_PORT:-7422}:${WARREN_SSH_PORT:-7422}"
    environment:
      - WARREN_WEB_PORT=${WARREN_WEB_PORT:-7480}
      - WARREN_SSH_PORT=${WARREN_SSH_PORT:-7422}
