# The site with PostgreSQL. Put POSTGRES_PASSWORD, and any setting below, in a .env file beside this.
services:
  web:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000" # For an HTTPS proxy on this machine.
    environment:
      DATABASE_URL: postgres://klondike@db/klondike
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      KLONDIKE_URL: ${KLONDIKE_URL:-}
      KLONDIKE_PROXIES: ${KLONDIKE_PROXIES:-}
      KLONDIKE_HSTS_PRELOAD: ${KLONDIKE_HSTS_PRELOAD:-}
      KLONDIKE_SECRET_KEY: ${KLONDIKE_SECRET_KEY:-}
      KLONDIKE_SMTP_URL: ${KLONDIKE_SMTP_URL:-}
      KLONDIKE_MAIL_FROM: ${KLONDIKE_MAIL_FROM:-}
      KLONDIKE_CONTACT: ${KLONDIKE_CONTACT:-}
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy

  db:
    # With its Debian release, since another one can sort text differently and so spoil indexes.
    image: postgres:15-trixie
    restart: unless-stopped
    environment:
      POSTGRES_USER: klondike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=klondike"]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
