# From the top of the checkout: docker compose -f docker/compose.yaml up --detach --build
name: warren

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "7420:7420"
    environment:
      # What invitations tell friends to type: the container does not know its host's address.
      WARREN_PUBLIC_ADDRESS: ${WARREN_PUBLIC_ADDRESS:-}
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
