# Regulars with PostgreSQL and a Qdrant server. It has no default secrets: see docs/operations.md.
services:
  regulars:
    build: .
    init: true
    restart: unless-stopped
    # Longer than the drain of Remembers in flight.
    stop_grace_period: 30s
    depends_on:
      postgres: { condition: service_healthy }
      qdrant: { condition: service_started }
    environment:
      REGULARS_OWNER_KEY: ${REGULARS_OWNER_KEY:?set it in .env}
      REGULARS_ENCRYPTION_KEY: ${REGULARS_ENCRYPTION_KEY:?set it in .env}
      REGULARS_DATABASE_URL: postgresql://regulars@postgres/regulars
      # Kept out of the URL, where punctuation would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      REGULARS_QDRANT_URL: http://qdrant:6333
      REGULARS_QDRANT_KEY: ${QDRANT_KEY:?set it in .env}
      REGULARS_MODEL: ${REGULARS_MODEL:-}
      REGULARS_MODEL_URL: ${REGULARS_MODEL_URL:-}
      REGULARS_MODEL_KEY: ${REGULARS_MODEL_KEY:-}
      REGULARS_PUBLIC_URL: ${REGULARS_PUBLIC_URL:-}
      # The ports below are published on loopback only. Set up TLS before opening them wider.
      REGULARS_ALLOW_PLAINTEXT: "true"
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8050:8050
      - 127.0.0.1:8051:8051
    volumes:
      - regulars:/var/lib/regulars
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:18
    restart: unless-stopped
    # Keeps statements and rows out of the log.
    command:
      - --log_min_messages=log
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: regulars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=regulars]
      interval: 2s
      retries: 60
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql

  qdrant:
    image: qdrant/qdrant:v1.20.2
    restart: unless-stopped
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_KEY:?set it in .env}
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage

volumes:
  regulars:
  postgres:
  qdrant:
