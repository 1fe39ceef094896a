# From the top of the checkout: docker compose -f docker/compose.yaml up --detach --build
# That opens port 7420 alone. For the page on 7480 and SSH on 7422, add -f docker/compose.public.yaml before "up".
name: warren

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${WARREN_PORT:-7420}:${WARREN_PORT:-7420}"
    # Each is passed on from the shell, or from docker/.env, if it is set there. Paths are the container's.
    # The image itself decides where to listen, where to save, and where its health check asks.
    environment:
      - WARREN_PORT
      - WARREN_PUBLIC
      - WARREN_WEB_PORT
      - WARREN_SSH_PORT
      # What invitations tell friends to type: the container does not know its host's address.
      - WARREN_PUBLIC_ADDRESS
      - WARREN_PUBLIC_URL
      - WARREN_TRUSTED_PROXY
      - WARREN_PASSWORD_FILE
      # The server refuses this one, rather than start without the password.
      - WARREN_PASSWORD
      - WARREN_CONFIG
      - WARREN_GAMES
      - WARREN_MOTD_FILE
      - WARREN_ALLOW_PUBLISHING
      - WARREN_SYNC
      - WARREN_KEEP_DAYS
      - WARREN_MAX_DATA_MB
      - WARREN_MAX_PLAYERS
      - WARREN_MAX_PER_ADDRESS
      - WARREN_MAX_ROOMS
      - WARREN_IDLE_MINUTES
      - WARREN_METRICS_BIND
      - WARREN_LOG_LEVEL
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    # For SQLite's temporary files.
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
