FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# Pictures of plans need a font with Chinese.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fonts-wqy-microhei \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/drizzle /app/drizzle
COPY --from=build /app/dist /app/dist
RUN chmod +x /app/dist/src/cli/main.js \
  && ln -s /app/dist/src/cli/main.js /usr/local/bin/guanjia \
  && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production DATA_DIR=/data HTTP_HOST=0.0.0.0
USER node
WORKDIR /data
VOLUME /data
ENTRYPOINT ["guanjia"]
CMD ["start"]
