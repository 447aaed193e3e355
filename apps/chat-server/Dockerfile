# From the repository's root: docker build -f apps/chat-server/Dockerfile -t fanmeter-server .
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm run setup:all -- --filter=fanmeter-workspace --filter=@fanmeter/chat-server... \
	&& npm run build -- --filter=@fanmeter/chat-server \
	&& node_modules/.bin/pnpm --filter=@fanmeter/chat-server deploy --legacy --prod /app

FROM node:22-slim
COPY --from=build /app /app
RUN mkdir /data && chown node:node /data
USER node
VOLUME /data
EXPOSE 8787
HEALTHCHECK --interval=10s --start-period=20s \
	CMD ["node", "-e", "fetch('http://127.0.0.1:8787/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/bin/fanmeter-server.js", "--host", "0.0.0.0", "--data", "/data"]
