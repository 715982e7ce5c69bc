# docs/setup.md says how to run this, and what the sandbox needs from the container.

FROM node:24-bookworm AS build
WORKDIR /src

# Two steps, so that npm and the compiler of SQLite do not need their memory at once.
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund --maxsockets=15 \
 && cd node_modules/better-sqlite3 && npm run install

# The image gets what `npm pack` would publish, and the locked dependencies.
COPY . .
RUN npm run prepare \
 && tar -xzf "$(npm pack --silent --ignore-scripts)" \
 && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
 && mv node_modules package/

FROM node:24-bookworm-slim

# bubblewrap is the sandbox, and tini collects the processes that experts leave behind.
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl git openssh-client procps tini \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node -m 700 /data \
 && ln -s /opt/skillmoe/bin/skillmoe.js /usr/local/bin/skillmoe
COPY --from=build /src/package /opt/skillmoe

USER node
WORKDIR /home/node
ENV SKILLMOE_HOME=/data SKILLMOE_SERVER_HOST=0.0.0.0
VOLUME /data
EXPOSE 8787

# The gateway writes its address in gateway.json, so this holds for any port.
HEALTHCHECK --start-period=30s \
  CMD curl -fsS --noproxy '*' "$(node -p "require('$SKILLMOE_HOME/gateway.json').url")/healthz" || exit 1

ENTRYPOINT ["tini", "--", "skillmoe"]
CMD ["start"]
