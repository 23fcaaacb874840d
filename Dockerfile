FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/runda \
    uv sync --frozen --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/runda /opt/runda
RUN useradd --uid 10001 runda && install -d -o runda -m 700 /data
USER runda
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/runda.db
ENTRYPOINT ["/opt/runda/bin/runda"]
