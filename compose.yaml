# PostgreSQL, two gateways and three workers. docs/operation.md explains them. No Docker engine has run this file.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env    # beside the keys of your model and platforms
#   docker compose up --build -d

name: skillmoe

x-process: &process
  build: .
  restart: unless-stopped
  # Runs get five seconds to finish, and deliveries five more.
  stop_grace_period: 20s
  env_file: .env
  environment:
    DATABASE_URL: postgres://skillmoe:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres/skillmoe
  depends_on:
    postgres: { condition: service_healthy }
  # The sandbox needs these. docs/setup.md says what they cost.
  # security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

x-gateway: &gateway
  <<: *process
  command: [start, --role, gateway]

x-worker: &worker
  <<: *process
  command: [start, --role, worker]

x-config: &config ./config/config.compose.yaml:/data/config.yaml:ro

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: skillmoe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding=UTF8
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # By TCP, since the server that makes the database at the first start listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, skillmoe]
      interval: 5s
      start_period: 60s

  # Each process needs a home of its own, which replicas of one service would share.
  gateway-1:
    <<: *gateway
    volumes: [gateway-1:/data, *config]
    ports: ["127.0.0.1:8787:8787"]
  gateway-2:
    <<: *gateway
    volumes: [gateway-2:/data, *config]
    ports: ["127.0.0.1:8788:8787"]

  worker-1:
    <<: *worker
    volumes: [worker-1:/data, *config]
  worker-2:
    <<: *worker
    volumes: [worker-2:/data, *config]
  worker-3:
    <<: *worker
    volumes: [worker-3:/data, *config]

volumes:
  postgres:
  gateway-1:
  gateway-2:
  worker-1:
  worker-2:
  worker-3:
