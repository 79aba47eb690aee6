FROM node:26-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm pack && mkdir /app && tar --extract --file askwarden-*.tgz --directory /app --strip-components 1

FROM node:26-slim
WORKDIR /app
COPY package.json package-lock.json ./
# The image has no GPU drivers, so the built-in model's GPU builds would only be weight.
RUN npm ci --omit=dev --ignore-scripts \
  && npm cache clean --force \
  && rm -rf node_modules/@node-llama-cpp/*-cuda* node_modules/@node-llama-cpp/*-vulkan \
  && ln -s /app/bin/askwarden.mjs /usr/local/bin/askwarden \
  && install --directory --owner node --group node /data
COPY --from=build /app ./

ENV ASKWARDEN_HOST=0.0.0.0 ASKWARDEN_DATA_DIR=/data/askwarden ASKWARDEN_CACHE_DIR=/data/models
USER node
# So that a command can write a file by a bare name, and the file outlives the container.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=2m CMD ["node", "--eval", \
  "fetch(`http://127.0.0.1:${process.env.PORT ?? 3000}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["askwarden"]
CMD ["serve"]
