# A drop folder that loads into PostgreSQL and is mirrored to MongoDB. See docs/automation.md.
services:
  importer:
    build:
      context: ..
      dockerfile: packaging/Dockerfile
    command:
      - sh
      - -c
      - >-
        huellitas publish mongo 'mongodb://huellitas@mongo/huellitas?authSource=admin' --after-each-load;
        exec huellitas watch /inbox
    environment:
      HUELLITAS_DB: postgresql://huellitas@postgres/huellitas
      HUELLITAS_LANG: ${HUELLITAS_LANG:-es}
      HUELLITAS_MONGO_PASSWORD: ${MONGO_PASSWORD:?choose a password for MongoDB}
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
      TZ: ${TZ:-America/Argentina/Buenos_Aires}
    volumes:
      - ${INBOX:?name the drop folder}:/inbox
      - importer:/data
    depends_on:
      postgres:
        condition: service_healthy
      mongo:
        condition: service_started
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: huellitas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=huellitas]
      interval: 5s
      retries: 12
    ports:
      - ${LISTEN_ON:-127.0.0.1}:5432:5432
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  mongo:
    image: mongo:7
    environment:
      MONGO_INITDB_ROOT_USERNAME: huellitas
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?choose a password for MongoDB}
    ports:
      - ${LISTEN_ON:-127.0.0.1}:27017:27017
    volumes:
      - mongo:/data/db
    restart: unless-stopped

volumes:
  importer:
  postgres:
  mongo:
