FROM python:3.11-slim-trixie AS build
RUN pip install --no-cache-dir "uv>=0.14,<0.15"
ENV UV_PROJECT_ENVIRONMENT=/opt/hermes UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies have a layer of their own, which a change to the code leaves cached.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra gepa --no-install-project
COPY . .
RUN uv sync --locked --no-dev --extra gepa --no-editable
RUN XDG_CACHE_HOME=/opt/hermes/cache /opt/hermes/bin/python -m hermes_resume.commands._embedding

FROM python:3.11-slim-trixie
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 hermes \
    && install --directory --owner hermes --mode 700 /data
COPY --from=build /opt/hermes /opt/hermes
ENV PATH=/opt/hermes/bin:$PATH HERMES_DATA_DIR=/data HERMES_LOG_FORMAT=json PYTHONUNBUFFERED=1
ENV HERMES_EMBEDDING_DIR=/opt/hermes/cache/hermes-resume/all-MiniLM-L6-v2
USER 10001
WORKDIR /home/hermes
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["hermes-resume"]
CMD ["serve", "--host", "0.0.0.0"]
